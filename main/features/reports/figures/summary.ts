import type { Store } from '#platform/store/store.ts';
import type { ReportSummary } from '#shared/contracts/reports/reports.ts';
import { isoTime } from '#shared/contracts/values.ts';
import type { Report } from '../records.ts';
import { count, scoreColumns, talliesOf, type Tally } from './tallies.ts';

export function summarise(report: Report, tallies: readonly Tally[]): ReportSummary {
  const n = count(tallies);
  const models = new Set(tallies.flatMap((tally) => tally.model ?? []));
  const { inputTokens, outputTokens, costMicros } = report;
  return {
    id: report.publicId,
    rubric: report.slug,
    rubricVersion: report.version,
    status: report.status,
    n,
    labelled: n + report.leftOut,
    limit: report.limit,
    where: report.where,
    reuse: report.reuse === 1,
    ...scoreColumns(tallies),
    unseen: scoreColumns(tallies.filter((tally) => !tally.seen)),
    progress: { done: count(tallies, (tally) => tally.regrade !== 'pending'), total: n },
    model: report.model,
    judges: [...models]
      .sort()
      .map((model) => ({ model, cases: count(tallies, (tally) => tally.model === model) })),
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

export async function summaryOf(store: Store, report: Report): Promise<ReportSummary> {
  return summarise(report, await talliesOf(store, report.id));
}

export function summariesOf(store: Store, reports: readonly Report[]): Promise<ReportSummary[]> {
  return Promise.all(reports.map((report) => summaryOf(store, report)));
}
