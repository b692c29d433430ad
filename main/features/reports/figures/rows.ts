import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Store } from '#platform/store/store.ts';
import type { Verdict } from '#shared/contracts/values.ts';
import type { ReportCase } from '#shared/contracts/reports/reports.ts';
import type { Report } from '../records.ts';
import { isVerdict, type Tally } from './tallies.ts';

/** Keeps a query of the rows `r` to one slice. */
export const IN_SLICE = 'r.report_id = :report AND r.label_id BETWEEN :low AND :high';

export interface Slice {
  report: number;
  low: number;
  high: number;
}

/** Walks a report's rows, most recently labelled first, letting other work run between slices. */
export async function* slicesOf(store: Store, reportId: number, size = 1000): AsyncGenerator<Slice> {
  for (let high = Number.MAX_SAFE_INTEGER; high > 0;) {
    const low =
      store.value<number>(
        'SELECT label_id FROM report_rows WHERE report_id = ? AND label_id <= ? ORDER BY label_id DESC LIMIT 1 OFFSET ?',
        reportId,
        high,
        size - 1,
      ) ?? 0;
    yield { report: reportId, low, high };
    high = low - 1;
    if (high > 0) await nextTurn();
  }
}

interface CaseRow extends Pick<Tally, 'product' | 'regrade' | 'seen' | 'disputed'> {
  externalId: string;
  revision: number;
  labelId: number;
  label: Verdict;
  reasons: string | null;
  brokenRules: string | null;
  error: string | null;
}

function errorOf(report: Report, row: CaseRow): string | undefined {
  if (row.regrade === 'error') return row.error ?? report.noJudge ?? 'No judge was set up';
  if (row.regrade !== 'pending' || report.status === 'running') return undefined;
  return report.error ?? 'The report was cancelled before this case was regraded';
}

/** The cases whose rows `r` meet a condition, which may use the named `values`. */
function casesWhere(store: Store, report: Report, condition: string, values: object): ReportCase[] {
  const rows = store.all<CaseRow>(
    `SELECT c.external_id AS externalId, l.revision, r.label_id AS labelId, r.label, r.product, r.regrade,
       r.seen, r.disputed, g.reasons, g.broken_rules AS brokenRules, g.error
     FROM report_rows r
     CROSS JOIN labels l ON l.id = r.label_id
     CROSS JOIN cases c ON c.id = l.case_id
     LEFT JOIN regrades g ON g.id = r.regrade_id
     WHERE ${condition} ORDER BY r.label_id DESC`,
    values,
  );
  return rows.map((row) => ({
    externalId: row.externalId,
    revision: row.revision,
    labelId: row.labelId,
    label: row.label,
    product: isVerdict(row.product) ? row.product : null,
    regrade: isVerdict(row.regrade) ? row.regrade : null,
    reasons: JSON.parse(row.reasons ?? '[]') as string[],
    brokenRules: JSON.parse(row.brokenRules ?? '[]') as number[],
    seen: row.seen === 1,
    disputed: row.disputed === 1,
    error: errorOf(report, row),
  }));
}

export function casesOfLabels(store: Store, report: Report, labelIds: readonly number[]): ReportCase[] {
  return casesWhere(
    store,
    report,
    'r.report_id = :report AND r.label_id IN (SELECT value FROM json_each(:ids))',
    {
      report: report.id,
      ids: JSON.stringify(labelIds),
    },
  );
}

/** Every case of a report, a batch at a time. */
export async function* caseBatches(store: Store, report: Report, size = 500): AsyncGenerator<ReportCase[]> {
  for await (const slice of slicesOf(store, report.id, size)) {
    const cases = casesWhere(store, report, IN_SLICE, slice);
    if (cases.length > 0) yield cases;
  }
}
