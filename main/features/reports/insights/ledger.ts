import type { Store } from '#platform/store/store.ts';
import type { Ledger, LedgerEntry } from '#shared/contracts/reports/insights.ts';
import {
  firstVersionsOf,
  requireVersion,
  type Rubric,
  ruleKey,
  type Version,
} from '#features/rubrics/index.ts';
import { latestReports, type Report } from '../records.ts';
import { summaryOf } from '../figures/summary.ts';
import { creditedTo } from '../figures/table.ts';

const ORIGINS_NAMED = 3;

type Counts = Pick<LedgerEntry, 'catches' | 'uniqueCatches' | 'falseAlarms'>;

/** With no report, no row matches, and every count is 0. */
async function countRules(store: Store, version: Version, report: Report | undefined): Promise<Counts[]> {
  const statements = version.rules.map((_rule, index) => ({
    sql: `SELECT count(*) FILTER (WHERE label = 'fail') AS catches,
            count(*) FILTER (WHERE label = 'fail' AND broken = 1 << ${index}) AS uniqueCatches,
            count(*) FILTER (WHERE label = 'pass') AS falseAlarms
          FROM report_rows r WHERE report_id = ? AND ${creditedTo(version, index + 1)}`,
    values: [report?.id ?? null],
  }));
  return (await store.read<Counts[][]>(statements)).flat();
}

export async function ledgerOf(
  store: Store,
  rubric: Rubric,
  number?: number,
  given?: Report,
): Promise<Ledger> {
  const version = requireVersion(store, rubric, given?.version ?? number);
  const report = given ?? latestReports(store, rubric.id).find((each) => each.version === version.version);
  const counts = await countRules(store, version, report);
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
    currentVersion: rubric.currentVersion,
    report: report ? await summaryOf(store, report) : null,
    rules,
  };
}
