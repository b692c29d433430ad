import { useKeys } from '#renderer/app/index.ts';
import { LABEL_KEYS, RULE_KEYS } from '../keys.ts';
import type { Decision } from './give.ts';
import type { SeenRules } from './use-rules.ts';

export function breaking(rule: string): Decision {
  return { verdict: 'fail', reason: rule, rules: [rule] };
}

/** Binds Pass, and a digit for each of the first nine rules. */
export function useLabelKeys(rules: SeenRules, decide: (decision: Decision) => void, enabled: boolean): void {
  useKeys([
    { ...LABEL_KEYS.pass, enabled, run: () => decide({ verdict: 'pass' }) },
    ...rules.texts
      .slice(0, RULE_KEYS.length)
      .map((rule, index) => ({ ...RULE_KEYS[index]!, enabled, run: () => decide(breaking(rule)) })),
  ]);
}
