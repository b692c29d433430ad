import { diffArrays } from 'diff';
import { describeBinding, subjectOf } from '../checks/describe.ts';
import type { RuleBinding } from '../checks/schema.ts';
import type { Difference } from '../differences.ts';
import { canonicalJson } from '../starting-point.ts';
import { traceRules } from './trace.ts';

/** Everything in a version that bears on a verdict. */
export interface VersionContent {
  instructions: string;
  rules: string[];
  checks: (RuleBinding & { rule: string })[];
  model: string | null;
}

export interface VersionChange extends Difference {
  kind:
    | 'Edited'
    | 'New'
    | 'Reworded'
    | 'Moved'
    | 'Dropped'
    | 'Check added'
    | 'Check changed'
    | 'Check removed';
  /** Its rule's index in the later version. */
  rule?: number;
}

export interface BoundRule {
  text: string;
  check?: RuleBinding;
}

export function boundRulesOf({ rules, checks }: VersionContent): BoundRule[] {
  const byRule = new Map(checks.map(({ rule, ...binding }) => [rule, binding]));
  return rules.map((text) => ({ text, check: byRule.get(text) }));
}

const inFull = (binding: RuleBinding): string => `${subjectOf(binding)} ${JSON.stringify(binding.check)}`;

function checkChanges(name: string, before?: RuleBinding, after?: RuleBinding): VersionChange[] {
  if (canonicalJson(before) === canonicalJson(after)) return [];
  if (!before) return [{ kind: 'Check added', name, before: '', after: describeBinding(after!) }];
  if (!after) return [{ kind: 'Check removed', name, before: describeBinding(before), after: '' }];
  // A description leaves out a schema and the end of a long value.
  const describe = describeBinding(before) === describeBinding(after) ? inFull : describeBinding;
  return [{ kind: 'Check changed', name, before: describe(before), after: describe(after) }];
}

/** Each difference between two versions. There is none exactly when they would judge alike. */
export function changesBetween(before: VersionContent, after: VersionContent): VersionChange[] {
  const earlier = boundRulesOf(before);
  const later = boundRulesOf(after);
  const origins = originsOf(earlier, after.rules);
  const moved = movedAmong(earlier, origins);

  const ruleChanges = later.flatMap(({ text, check }, index) => {
    const origin = origins[index];
    const name = `Rule ${index + 1}`;
    const changes: VersionChange[] = [];
    if (origin?.text !== text) {
      changes.push({ kind: origin ? 'Reworded' : 'New', name, before: origin?.text ?? '', after: text });
    }
    if (origin && moved.has(origin)) {
      const place = `Was rule ${earlier.indexOf(origin) + 1}: ${text}`;
      changes.push({ kind: 'Moved', name, before: place, after: place });
    }
    changes.push(...checkChanges(name, origin?.check, check));
    return changes.map((change) => ({ ...change, rule: index }));
  });
  const dropped = earlier.flatMap((rule, index): VersionChange[] =>
    origins.includes(rule)
      ? []
      : [{ kind: 'Dropped', name: `Was rule ${index + 1}`, before: rule.text, after: '' }],
  );
  const modelOf = ({ model }: VersionContent): string => model || 'The default judge';
  const edits: VersionChange[] = [
    { kind: 'Edited', name: 'Instructions', before: before.instructions, after: after.instructions },
    { kind: 'Edited', name: 'Model', before: modelOf(before), after: modelOf(after) },
  ];
  return [...edits.filter((edit) => edit.before !== edit.after), ...ruleChanges, ...dropped];
}

/** As `traceRules`, but no earlier rule is used twice, since the API allows a repeated rule. */
function originsOf(earlier: BoundRule[], texts: string[]): (BoundRule | undefined)[] {
  const unused = new Set(earlier);
  return traceRules(earlier, texts).map((traced, index) => {
    const origin = [...unused].find(({ text }) => text === texts[index]) ?? traced;
    return origin && unused.delete(origin) ? origin : undefined;
  });
}

/** The fewest rules whose moving explains the new order. */
function movedAmong(earlier: BoundRule[], origins: (BoundRule | undefined)[]): Set<BoundRule> {
  const kept = origins.filter((origin) => origin !== undefined);
  return new Set(diffArrays(earlier, kept).flatMap(({ added, value }) => (added ? value : [])));
}
