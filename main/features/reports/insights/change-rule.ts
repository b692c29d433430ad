import type { Tx } from '#platform/store/tx.ts';
import { badField, found } from '#shared/errors.ts';
import { statesSameNumbers } from '#shared/rules/trace.ts';
import { refuseIfChanged } from '#shared/starting-point.ts';
import { requireVersion, type Rubric, saveVersion, type Version } from '#features/rubrics/index.ts';

interface RuleChange {
  version: number;
  rule: number;
  text: string | null;
  current: boolean;
  author: string;
  startedFrom?: string;
}

/** Saves a version with one rule reworded or retired. A rule keeps its check and its origin. */
export function changeRule(tx: Tx, rubric: Rubric, change: RuleChange): Version {
  const { rule: number, text, current, author } = change;
  if (current)
    refuseIfChanged(change.startedFrom, { currentVersion: rubric.currentVersion }, 'The current version');
  const base = requireVersion(tx, rubric, change.version);
  const rule = found(base.rules[number - 1], `rule ${number}`);
  if (rule.check && text !== null && !statesSameNumbers(rule.text, text)) {
    throw badField(
      'text',
      'has other numbers than the check that decides this rule. Change both under New version',
    );
  }
  const rules =
    text === null ? base.rules.toSpliced(number - 1, 1) : base.rules.with(number - 1, { ...rule, text });
  const notes = `${text === null ? 'Retired' : 'Reworded'} rule ${number} of version ${base.version}: ${rule.text}`;
  return saveVersion(tx, rubric.projectId, rubric.slug, {
    ...base,
    rules,
    notes,
    author,
    current,
    basedOn: base.version,
  });
}
