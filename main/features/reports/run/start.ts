import { setTimeout as sleep } from 'node:timers/promises';
import type { Platform } from '#platform/platform.ts';
import type { ComparisonInput } from '#shared/contracts/reports/comparisons.ts';
import type { ReportInput } from '#shared/contracts/reports/reports.ts';
import { requireRubric } from '#features/rubrics/index.ts';
import { type Pair, type Report, reportById } from '../records.ts';
import { freezeReport } from './freeze.ts';
import { launchReport } from './job.ts';
import { type Scope, selectLabels } from './selection.ts';

/** How long a caller is kept waiting for a report that calls no model. */
const PATIENCE_MS = 1000;

async function finishIfQuick({ store, jobs }: Platform, report: Report): Promise<Report> {
  if (report.model === null) {
    await Promise.race([jobs.finished(report.jobId), sleep(PATIENCE_MS, null, { ref: false })]);
  }
  return reportById(store, report.id);
}

/** Freezes the most recently labelled cases of a rubric, and regrades them in the background. */
export async function startReport(
  platform: Platform,
  projectId: number,
  slug: string,
  input: ReportInput = {},
): Promise<Report> {
  const { store } = platform;
  const rubric = requireRubric(store, projectId, slug);
  const id = await freezeReport(platform, rubric, await selectLabels(store, rubric, input), input);
  return finishIfQuick(platform, await store.write((tx) => launchReport(platform, tx, projectId, id)));
}

/** Starts two reports on the same frozen cases. */
export async function startComparison(
  platform: Platform,
  projectId: number,
  slug: string,
  { a, b, ...input }: ComparisonInput & Scope,
): Promise<Pair> {
  const { store } = platform;
  const rubric = requireRubric(store, projectId, slug);
  const selection = await selectLabels(store, rubric, input);
  const baselineId = await freezeReport(platform, rubric, selection, { ...input, ...a });
  const candidateId = await freezeReport(platform, rubric, selection, { ...input, ...b });
  const pair = await store.write((tx) => {
    const baseline = launchReport(platform, tx, projectId, baselineId);
    tx.run('UPDATE reports SET baseline_id = ? WHERE id = ?', baseline.publicId, candidateId);
    return { a: baseline, b: launchReport(platform, tx, projectId, candidateId) };
  });
  return { a: await finishIfQuick(platform, pair.a), b: await finishIfQuick(platform, pair.b) };
}
