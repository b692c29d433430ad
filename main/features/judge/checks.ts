import { compileBinding } from '#shared/checks/binding.ts';
import type { Part } from '#shared/domain/parts.ts';
import { Refusal } from '#shared/errors.ts';
import type { Rule } from '#features/rubrics/index.ts';
import type { Ruling } from './reply.ts';

/** Readies the rules that are bound to checks. A check that cannot run on a case is a Refusal. */
export async function compileChecks(rules: readonly Rule[]): Promise<(parts: readonly Part[]) => Ruling[]> {
  const checks = await Promise.all(rules.map(async ({ check }) => check && compileBinding(check)));
  return (parts) =>
    checks.flatMap((check, index): Ruling[] => {
      const result = check?.(parts);
      if (result?.outcome === 'error')
        throw new Refusal(422, `Rule ${index + 1} could not be checked. ${result.reason}`);
      return result?.outcome === 'fail'
        ? [{ reasons: [result.reason], brokenRules: [index + 1], verdict: 'fail' }]
        : [];
    });
}
