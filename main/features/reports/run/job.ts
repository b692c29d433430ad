import type { JobKind } from '#platform/jobs/job.ts';
import type { Platform } from '#platform/platform.ts';
import type { Tx } from '#platform/store/tx.ts';
import type { ReportSummary } from '#shared/contracts/reports/reports.ts';
import { counted, percent } from '#shared/statistics/index.ts';
import { chooseJudge } from '#features/judge/index.ts';
import { notify } from '#features/notifications/index.ts';
import { summaryOf } from '../figures/summary.ts';
import { type Report, reportById, versionOf } from '../records.ts';
import { regradeRows } from './regrade.ts';

/** Whether the version's own judge, or its checks alone, gave a verdict on most of the cases. */
function isWellJudged({ store, models }: Platform, report: Report, summary: ReportSummary): boolean {
  const { endpoint } = chooseJudge(models, versionOf(store, report));
  const byOthers = summary.judges.filter(({ model }) => model !== endpoint?.id);
  return summary.regrade.n - byOthers.reduce((sum, { cases }) => sum + cases, 0) > summary.n / 2;
}

function describe({ n, errors, unseen }: ReportSummary): string {
  const recalls = Object.entries(unseen)
    .filter(([, scores]) => scores.failRecall !== null)
    .map(([column, scores]) => `${column} fail recall ${percent(scores.failRecall)}`);
  return [counted(n, 'case'), ...recalls, ...(errors > 0 ? [`${errors} not regraded`] : [])].join(', ');
}

function announce(tx: Tx, report: Report, outcome: 'is ready' | 'failed', detail: string): void {
  const { projectId, publicId, baselineId } = report;
  notify(tx, {
    projectId,
    title: `The report on ${report.slug} version ${report.version} ${outcome}`,
    detail,
    link: baselineId ? `/comparisons/${baselineId}/${publicId}` : `/reports/${publicId}`,
    isFailure: outcome === 'failed',
  });
}

export const reportJob: JobKind<{ reportId: number }> = {
  name: 'report',
  // The endpoints bound the calls, and a report that needs none should not wait behind those that do.
  concurrency: 32,

  async run(platform, { input, signal }) {
    const { store } = platform;
    const report = reportById(store, input.reportId);
    if (report.noJudge === null) await regradeRows(platform, report, signal);
    const summary = await summaryOf(store, report);
    await store.write((tx) => {
      const isWell = isWellJudged(platform, report, summary);
      tx.run('UPDATE reports SET is_well_judged = ? WHERE id = ?', Number(isWell), report.id);
      announce(tx, report, 'is ready', describe(summary));
    });
  },

  ended(_platform, tx, { reportId }, { status, error }) {
    tx.run(
      'UPDATE reports SET status = ?, error = ?, ended_at = ? WHERE id = ?',
      status === 'done' ? 'ready' : status,
      error,
      Date.now(),
      reportId,
    );
    const report = reportById(tx, reportId);
    // Views that scan a whole report follow the second topic, which progress does not stir.
    for (const topic of ['reports', 'report-ends']) tx.publish(report.projectId, topic);
    if (status === 'failed') announce(tx, report, 'failed', error ?? '');
  },
};

/** Starts to regrade a report's pending rows. */
export function launchReport({ jobs }: Platform, tx: Tx, projectId: number, reportId: number): Report {
  tx.run(
    "UPDATE reports SET job_id = ?, status = 'running', error = NULL, ended_at = NULL WHERE id = ?",
    jobs.start(tx, reportJob, projectId, { reportId }),
    reportId,
  );
  tx.publish(projectId, 'reports');
  return reportById(tx, reportId);
}
