import type { Reader } from '#platform/store/reader.ts';
import type { Tx } from '#platform/store/tx.ts';
import { LIMITS } from '#shared/limits.ts';
import type { CaseRecord, LabelRow } from '#features/cases/index.ts';
import { notify } from '#features/notifications/index.ts';
import {
  newestVersionNumber,
  requireVersion,
  type Rubric,
  rubricsOf,
  ruleKey,
  saveVersion,
} from '#features/rubrics/index.ts';

type Source = Pick<LabelRow, 'rubricId' | 'verdict' | 'reason' | 'reviewer'>;

export interface RuleOutcome {
  /** The rule that the reason became, or that it matches. */
  rule?: string;
  addedVersion?: number;
  /** Why no rule was added. */
  note?: string;
}

function rubricOf(reader: Reader, record: CaseRecord, label: Pick<Source, 'rubricId'>): Rubric {
  return rubricsOf(reader, record.projectId).find(({ id }) => id === label.rubricId)!;
}

/** Rules are written one to a line. */
const ruleTextOf = (label: Source): string => (label.reason ?? '').replace(/\s+/g, ' ').trim();

/** Makes the reason for a fail a rule, in a new current version. */
export function addReasonAsRule(tx: Tx, record: CaseRecord, label: Source): RuleOutcome {
  const text = ruleTextOf(label);
  if (label.verdict !== 'fail' || text === '')
    return { note: 'Only the reason for a fail can become a rule.' };
  const rubric = rubricOf(tx, record, label);
  const current = requireVersion(tx, rubric);
  const match = current.rules.findIndex((rule) => ruleKey(rule.text) === ruleKey(text));
  if (match !== -1) return { rule: current.rules[match]!.text, note: `Rule ${match + 1} already says this.` };
  if (current.rules.length >= LIMITS.rules) {
    return {
      note: `The rubric already has ${LIMITS.rules} rules, the most it can hold. Retire or merge one.`,
    };
  }
  if (text.length > LIMITS.ruleLength) {
    return { note: `A rule can have at most ${LIMITS.ruleLength} characters, and this reason is longer.` };
  }
  const { version } = saveVersion(tx, record.projectId, rubric.slug, {
    ...current,
    rules: [...current.rules, { text, fromCases: [record.id] }],
    notes: `Added rule ${current.rules.length + 1} from a label`,
    author: label.reviewer,
    current: true,
  });
  notify(tx, {
    projectId: record.projectId,
    title: `${label.reviewer} added a rule to ${rubric.slug}`,
    detail: text,
    link: `/rubrics/${rubric.slug}`,
  });
  return { rule: text, addedVersion: version };
}

/** The rule that a label added, if a later label that still stands cites it. */
export function citedRuleOf(reader: Reader, label: LabelRow): string | undefined {
  return reader.value<string>(
    `SELECT rule.value FROM labels l NOT INDEXED, json_each(l.rules) rule
     WHERE l.id > ? AND l.rubric_id = ? AND l.withdrawn_at IS NULL AND rule.value = ?`,
    label.id,
    label.rubricId,
    ruleTextOf(label),
  );
}

/** The first version, from the one that a page had loaded, to hold all of these rules. */
export function firstVersionWith(
  reader: Reader,
  record: CaseRecord,
  seen: { rubricId: number; version: number },
  rules: readonly string[],
): number | undefined {
  if (rules.length === 0) return seen.version;
  const rubric = rubricOf(reader, record, seen);
  const newest = newestVersionNumber(reader, rubric);
  for (let version = seen.version; version <= newest; version++) {
    const keys = requireVersion(reader, rubric, version).rules.map(({ text }) => ruleKey(text));
    if (rules.every((rule) => keys.includes(ruleKey(rule)))) return version;
  }
  return undefined;
}

/** Saves a version without the rule that a label added, unless it is gone already. */
export function takeBackRule(tx: Tx, record: CaseRecord, label: Source): void {
  const rubric = rubricOf(tx, record, label);
  const current = requireVersion(tx, rubric);
  const key = ruleKey(ruleTextOf(label));
  const index = current.rules.findIndex(
    (rule) => ruleKey(rule.text) === key && rule.fromCases?.includes(record.id),
  );
  if (index === -1) return;
  saveVersion(tx, record.projectId, rubric.slug, {
    ...current,
    rules: current.rules.toSpliced(index, 1),
    notes: `Took back rule ${index + 1}, since its label was undone`,
    author: label.reviewer,
    current: true,
  });
}
