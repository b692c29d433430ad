import type { Store } from '#platform/store/store.ts';
import type { Verdict } from '#shared/contracts/values.ts';
import { REPORT_PAGE_SIZE } from '#shared/contracts/reports/page.ts';
import type { ReportCase } from '#shared/contracts/reports/reports.ts';
import { found } from '#shared/errors.ts';
import type { Report } from '../records.ts';
import { isVerdict, type Tally } from './tallies.ts';

const BATCH = 500;

const CASES = `
  SELECT c.external_id AS externalId, l.revision, r.label_id AS labelId, r.position, r.label, r.product,
    r.regrade, r.seen, r.disputed, g.reasons, g.broken_rules AS brokenRules, g.error
  FROM report_rows r
  CROSS JOIN labels l ON l.id = r.label_id
  CROSS JOIN cases c ON c.id = l.case_id
  LEFT JOIN regrades g ON g.id = r.regrade_id`;

interface CaseRow extends Pick<Tally, 'product' | 'regrade' | 'seen' | 'disputed'> {
  externalId: string;
  revision: number;
  labelId: number;
  position: number;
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

function caseOf(report: Report, row: CaseRow): ReportCase {
  return {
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
  };
}

export function caseOfLabel(store: Store, report: Report, labelId: number): ReportCase {
  const row = store.get<CaseRow>(`${CASES} WHERE r.report_id = ? AND r.label_id = ?`, report.id, labelId);
  return caseOf(report, found(row, 'The case'));
}

/** One page of the rows `r` that `picking`, a WHERE clause with any joins before it, lets through. */
export async function pageOfCases(
  store: Store,
  report: Report,
  picking: { sql: string; values: unknown[] },
  page = 1,
): Promise<{ cases: ReportCase[]; total: number }> {
  const [rows, [counted]] = await store.read<[CaseRow[], [{ total: number }]]>([
    {
      sql: `${CASES} ${picking.sql} ORDER BY r.position LIMIT ${REPORT_PAGE_SIZE} OFFSET ?`,
      values: [...picking.values, (page - 1) * REPORT_PAGE_SIZE],
    },
    { sql: `SELECT count(*) AS total FROM report_rows r ${picking.sql}`, values: picking.values },
  ]);
  return { cases: rows.map((row) => caseOf(report, row)), total: counted.total };
}

/** A report's cases, most recently labelled first, a batch at a time. */
export async function* caseBatches(
  store: Store,
  report: Report,
  most = report.limit,
): AsyncGenerator<ReportCase[]> {
  let after = 0;
  for (let left = most; left > 0; left -= BATCH) {
    const rows = await store.read<CaseRow>({
      sql: `${CASES} WHERE r.report_id = ? AND r.position > ? ORDER BY r.position LIMIT ?`,
      values: [report.id, after, Math.min(left, BATCH)],
    });
    if (rows.length === 0) return;
    yield rows.map((row) => caseOf(report, row));
    after = rows.at(-1)!.position;
  }
}
