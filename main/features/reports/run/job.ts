import type { JobKind } from '#platform/jobs/job.ts';
import type { Platform } from '#platform/platform.ts';
import type { ReportSummary } from '#shared/contracts/reports/reports.ts';
import { counted, percent } from '#shared/statistics/index.ts';
import { notify } from '#features/notifications/index.ts';
import { copyRows } from './freeze.ts';
import { type Report, reportById } from '../records.ts';
import { regradeRows } from './regrade.ts';
import { IN_SLICE, slicesOf } from '../figures/rows.ts';
import { summaryOf } from '../figures/tallies.ts';

/** Where the product never judged these cases with the report's version, notes the versions it did use. */
async function noteProductVersions({ store }: Platform, report: Report): Promise<void> {
  if (summaryOf(store, report).product.n > 0) return;
  const versions = new Set<number>();
  for await (const slice of slicesOf(store, report.id)) {
    const used = store.column<number>(
      `SELECT DISTINCT j.rubric_version FROM report_rows r CROSS JOIN labels l ON l.id = r.label_id
       CROSS JOIN judgments j ON j.revision_id = l.revision_id AND j.source = 'product' WHERE ${IN_SLICE}`,
      slice,
    );
    for (const version of used) if (version !== report.version) versions.add(version);
  }
  const text = JSON.stringify([...versions].sort((a, b) => a - b));
  await store.write((tx) => tx.run('UPDATE reports SET product_versions = ? WHERE id = ?', text, report.id));
}

function describe({ n, errors, unseen }: ReportSummary): string {
  const recalls = Object.entries(unseen)
    .filter(([, scores]) => scores.failRecall !== null)
    .map(([column, scores]) => `${column} fail recall ${percent(scores.failRecall)}`);
  return [counted(n, 'case'), ...recalls, ...(errors > 0 ? [`${errors} not regraded`] : [])].join(', ');
}

export const reportJob: JobKind<{ reportId: number }> = {
  name: 'report',
  // The endpoints bound the calls, and a report that needs none should not wait behind those that do.
  concurrency: 32,

  async run(platform, { input, signal }) {
    const report = reportById(platform.store, input.reportId);
    await copyRows(platform, report);
    await noteProductVersions(platform, report);
    if (report.noJudge === null) await regradeRows(platform, report, signal);
  },

  ended(platform, _tx, { reportId }, { status, error }) {
    const { store } = platform;
    store.run(
      'UPDATE reports SET status = ?, error = ?, ended_at = ? WHERE id = ?',
      status === 'done' ? 'ready' : status,
      error,
      Date.now(),
      reportId,
    );
    const report = reportById(store, reportId);
    // Views that scan a whole report follow the second topic, which progress does not stir.
    for (const topic of ['reports', 'report-ends']) platform.events.publish(report.projectId, topic);
    if (status === 'cancelled') return;
    notify(platform.store, {
      projectId: report.projectId,
      title: `The report on ${report.slug} version ${report.version} ${status === 'done' ? 'is ready' : 'failed'}`,
      detail: error ?? describe(summaryOf(store, report)),
      link: report.baselineId
        ? `/comparisons/${report.baselineId}/${report.publicId}`
        : `/reports/${report.publicId}`,
      isFailure: status === 'failed',
    });
  },
};
