import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import type { Verdict } from '#shared/contracts/values.ts';
import type { Ledger, LedgerEntry } from '#shared/contracts/reports/insights.ts';
import { badField, found } from '#shared/errors.ts';
import { statesSameNumbers } from '#shared/rules/trace.ts';
import {
  firstVersionsOf,
  requireVersion,
  type Rubric,
  type Rule,
  ruleKey,
  saveVersion,
  type Version,
} from '#features/rubrics/index.ts';
import { latestReports, type Report } from '../records.ts';
import { IN_SLICE, slicesOf } from '../figures/rows.ts';
import { summaryOf } from '../figures/tallies.ts';

const ORIGINS_NAMED = 3;

type Counts = Pick<LedgerEntry, 'catches' | 'uniqueCatches' | 'falseAlarms'>;

/** A rule gets no credit for a case that it was itself written from. */
async function countRules(
  store: Store,
  rules: readonly Rule[],
  report: Report | undefined,
): Promise<Counts[]> {
  const counts = rules.map((): Counts => ({ catches: 0, uniqueCatches: 0, falseAlarms: 0 }));
  if (!report) return counts;
  for await (const slice of slicesOf(store, report.id, 2000)) {
    const groups = store.all<{ label: Verdict; bits: string; seenCase: number | null; size: number }>(
      `SELECT label, CAST(broken AS TEXT) AS bits,
         iif(seen, (SELECT case_id FROM labels WHERE id = label_id), NULL) AS seenCase, count(*) AS size
       FROM report_rows r WHERE ${IN_SLICE} AND broken != 0 GROUP BY 1, 2, 3`,
      slice,
    );
    for (const { label, bits, seenCase, size } of groups) {
      const flags = BigInt(bits).toString(2).split('').reverse();
      const broken = [...flags.keys()].filter((index) => flags[index] === '1');
      for (const index of broken) {
        if (seenCase !== null && rules[index]!.fromCases?.includes(seenCase)) continue;
        counts[index]![label === 'pass' ? 'falseAlarms' : 'catches'] += size;
        if (label === 'fail' && broken.length === 1) counts[index]!.uniqueCatches += size;
      }
    }
  }
  return counts;
}

export async function ledgerOf(
  store: Store,
  rubric: Rubric,
  number?: number,
  given?: Report,
): Promise<Ledger> {
  const version = requireVersion(store, rubric, given?.version ?? number);
  const report = given ?? latestReports(store, rubric.id).find((each) => each.version === version.version);
  const counts = await countRules(store, version.rules, report);
  const firstVersions = await firstVersionsOf(store, rubric, version.version);
  const rules = version.rules.map((rule, index): LedgerEntry => {
    const first = firstVersions.get(ruleKey(rule.text))!;
    const cases = store.column<string>(
      'SELECT external_id FROM json_each(?) ids CROSS JOIN cases c ON c.id = ids.value WHERE c.project_id = ?',
      JSON.stringify(rule.fromCases ?? []),
      rubric.projectId,
    );
    return {
      number: index + 1,
      text: rule.text,
      bound: rule.check !== undefined,
      origin: {
        version: first.version,
        author: first.author,
        cases: cases.slice(0, ORIGINS_NAMED),
        caseCount: cases.length,
      },
      ...counts[index]!,
    };
  });
  return {
    version: version.version,
    current: version.version === rubric.currentVersion,
    report: report ? summaryOf(store, report) : null,
    rules,
  };
}

export interface RuleChange {
  version: number;
  rule: number;
  text: string | null;
  current: boolean;
  author: string;
}

/** Inside a write: saves a version with one rule reworded or retired. A rule keeps its check and its origin. */
export function changeRule(platform: Platform, rubric: Rubric, change: RuleChange): Version {
  const { rule: number, text, current, author } = change;
  const base = requireVersion(platform.store, rubric, change.version);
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
  return saveVersion(platform.store, rubric.projectId, rubric.slug, {
    ...base,
    rules,
    notes,
    author,
    current,
  });
}
