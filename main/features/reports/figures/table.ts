import type { Store } from '#platform/store/store.ts';
import { REPORT_PAGE_SIZE, type RowFilter } from '#shared/contracts/reports/page.ts';
import type { ReportCase } from '#shared/contracts/reports/reports.ts';
import type { Report } from '../records.ts';
import { casesOfLabels } from './rows.ts';

const CELLS = {
  tp: ['fail', 'fail'],
  fn: ['fail', 'pass'],
  fp: ['pass', 'fail'],
  tn: ['pass', 'pass'],
} as const;

const ONLY = {
  errors: "regrade = 'error'",
  disputed: 'disputed',
  differing: "product != regrade AND product != 'none' AND regrade IN ('pass', 'fail')",
  seen: 'seen',
};

/** A condition that suits both rows and tallies, unless it names a rule. */
function conditionOf({ column = 'regrade', cell, only, rule, scope }: RowFilter): string {
  return [
    'report_id = :report',
    cell && `label = '${CELLS[cell][0]}' AND ${column} = '${CELLS[cell][1]}'`,
    only && ONLY[only],
    rule && 'broken >> (:rule - 1) & 1',
    scope && 'NOT seen',
  ]
    .filter(Boolean)
    .join(' AND ');
}

/** One page of the per-case table. Rows are a few bytes each, so even the last page is a short scan. */
export function tablePage(
  store: Store,
  report: Report,
  { page = 1, ...filter }: RowFilter & { page?: number },
): { cases: ReportCase[]; total: number } {
  const condition = conditionOf(filter);
  const values = { report: report.id, rule: filter.rule, skipped: (page - 1) * REPORT_PAGE_SIZE };
  const labelIds = store.column<number>(
    `SELECT label_id FROM report_rows WHERE ${condition} ORDER BY label_id DESC LIMIT ${REPORT_PAGE_SIZE} OFFSET :skipped`,
    values,
  );
  const counting = filter.rule ? 'count(*) FROM report_rows' : 'total(size) FROM report_tallies';
  return {
    cases: casesOfLabels(store, report, labelIds),
    total: store.value<number>(`SELECT ${counting} WHERE ${condition}`, values)!,
  };
}
