import type { Store } from '#platform/store/store.ts';
import { isoTime, type Verdict } from '#shared/contracts/values.ts';
import type { Column, ReportSummary } from '#shared/contracts/reports/reports.ts';
import { cellOf, emptyConfusion, type Scores, scoresOf } from '#shared/statistics/index.ts';
import { backlogOf } from '../run/freeze.ts';
import type { Report } from '../records.ts';

/** How many of a report's rows are alike in all that its figures depend on. */
export interface Tally {
  label: Verdict;
  product: Verdict | 'none';
  regrade: Verdict | 'error' | 'pending';
  stratum: Verdict | 'none';
  random: number;
  seen: number;
  disputed: number;
  size: number;
}

export function talliesOf(store: Store, reportId: number): Tally[] {
  return store.all<Tally>('SELECT * FROM report_tallies WHERE report_id = ? AND size > 0', reportId);
}

export function isVerdict(state: string): state is Verdict {
  return state === 'pass' || state === 'fail';
}

export function count(tallies: readonly Tally[], counts: (tally: Tally) => unknown = () => true): number {
  return tallies.filter(counts).reduce((sum, tally) => sum + tally.size, 0);
}

export function scoreColumns(tallies: readonly Tally[]): Record<Column, Scores> {
  const score = (column: Column): Scores => {
    const confusion = emptyConfusion();
    for (const { label, size, [column]: verdict } of tallies) {
      if (isVerdict(verdict)) confusion[cellOf(label, verdict)] += size;
    }
    return scoresOf(confusion);
  };
  return { product: score('product'), regrade: score('regrade') };
}

export function summaryOf(store: Store, report: Report): ReportSummary {
  const tallies = talliesOf(store, report.id);
  const n = count(tallies) + backlogOf(store, report.id);
  const { inputTokens, outputTokens, costMicros } = report;
  return {
    id: report.publicId,
    rubric: report.slug,
    rubricVersion: report.version,
    status: report.status,
    n,
    ...scoreColumns(tallies),
    unseen: scoreColumns(tallies.filter((tally) => !tally.seen)),
    progress: { done: count(tallies, (tally) => tally.regrade !== 'pending'), total: n },
    model: report.model,
    error: report.error,
    errors: count(tallies, (tally) => tally.regrade === 'error'),
    disputed: count(tallies, (tally) => tally.disputed),
    reused: report.reused,
    usage: { inputTokens, outputTokens, costMicros },
    baselineId: report.baselineId,
    createdAt: isoTime(report.createdAt),
    endedAt: report.endedAt === null ? null : isoTime(report.endedAt),
  };
}
