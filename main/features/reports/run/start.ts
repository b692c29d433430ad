import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import type { ComparisonInput } from '#shared/contracts/reports/comparisons.ts';
import { DEFAULT_REPORT_CASES, type ReportInput } from '#shared/contracts/reports/reports.ts';
import { Refusal } from '#shared/errors.ts';
import { bucketsMatching } from '#features/cases/index.ts';
import { requireRubric, requireVersion, type Rubric } from '#features/rubrics/index.ts';
import type { Pair } from '../compare/compare.ts';
import { copyRows, freezeLabels, type Frozen } from './freeze.ts';
import type { Population } from '../figures/headline.ts';
import { reportJob } from './job.ts';
import { chooseJudge } from '#features/judge/index.ts';
import { type Report, reportById, versionOf } from '../records.ts';
import { IN_SLICE, slicesOf } from '../figures/rows.ts';

/** How long a caller is kept waiting for a report that calls no model. */
const PATIENCE_MS = 1000;

const NOT_REGRADED = { endpoint: undefined, noJudge: 'This report was started without a regrade.' };

interface Plan extends ReportInput {
  heldOut?: boolean;
  baselineId?: string;
}

function populationOf(store: Store, rubric: Rubric): Population {
  const population = { fail: 0, pass: 0, none: 0 };
  for (const { product, size } of bucketsMatching(store, rubric.projectId, { rubric: rubric.slug })) {
    population[product] += size;
  }
  return population;
}

function launch({ store, jobs, events }: Platform, projectId: number, reportId: number): Report {
  store.run(
    'UPDATE reports SET job_id = ? WHERE id = ?',
    jobs.start(store, reportJob, projectId, { reportId }),
    reportId,
  );
  events.publish(projectId, 'reports');
  return reportById(store, reportId);
}

function insertReport(platform: Platform, rubric: Rubric, frozen: Frozen, plan: Plan): Report {
  const { store } = platform;
  const version = requireVersion(store, rubric, plan.version ?? undefined);
  const { endpoint, noJudge } =
    plan.regrade === false ? NOT_REGRADED : chooseJudge(platform.models, version, plan.model);
  const id = store.insert(
    `INSERT INTO reports (public_id, project_id, rubric_id, version, baseline_id, model, no_judge, reuse, held_out,
       population, created_at, last_judgment_id)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    randomBytes(12).toString('hex'),
    rubric.projectId,
    rubric.id,
    version.version,
    plan.baselineId ?? null,
    endpoint?.id ?? null,
    noJudge,
    plan.reuse ? 1 : 0,
    plan.heldOut ? 1 : 0,
    JSON.stringify(populationOf(store, rubric)),
    Date.now(),
    frozen.lastJudgmentId,
  );
  for (const { size, labelIds } of frozen.batches) {
    store.run(
      'INSERT INTO report_backlog (project_id, report_id, size, label_ids) VALUES (?, ?, ?, ?)',
      rubric.projectId,
      id,
      size,
      labelIds,
    );
  }
  return launch(platform, rubric.projectId, id);
}

/** Waits for the product column and, when no model is called, a moment for the rest. */
async function settleEarly(platform: Platform, report: Report): Promise<Report> {
  await copyRows(platform, report);
  if (report.model === null) {
    await Promise.race([platform.jobs.finished(report.jobId), sleep(PATIENCE_MS, null, { ref: false })]);
  }
  return reportById(platform.store, report.id);
}

/** Freezes the most recently labelled cases of a rubric, and regrades them in the background. */
export async function startReport(
  platform: Platform,
  projectId: number,
  slug: string,
  input: ReportInput = {},
): Promise<Report> {
  const { store } = platform;
  const { id } = requireRubric(store, projectId, slug);
  const frozen = await freezeLabels(store, id, input.limit ?? DEFAULT_REPORT_CASES, false);
  const report = await store.write(() =>
    insertReport(platform, requireRubric(store, projectId, slug), frozen, input),
  );
  return settleEarly(platform, report);
}

/** Starts two reports on the same frozen cases. */
export async function startComparison(
  platform: Platform,
  projectId: number,
  slug: string,
  { a, b, limit, reuse, heldOut = false }: ComparisonInput & { heldOut?: boolean },
): Promise<Pair> {
  const { store } = platform;
  const { id } = requireRubric(store, projectId, slug);
  const frozen = await freezeLabels(store, id, limit ?? DEFAULT_REPORT_CASES, heldOut);
  const pair = await store.write(() => {
    const rubric = requireRubric(store, projectId, slug);
    const baseline = insertReport(platform, rubric, frozen, { ...a, reuse, heldOut });
    return [
      baseline,
      insertReport(platform, rubric, frozen, { ...b, reuse, heldOut, baselineId: baseline.publicId }),
    ];
  });
  const [baseline, candidate] = await Promise.all(pair.map((report) => settleEarly(platform, report)));
  return { a: baseline!, b: candidate! };
}

/** Regrades the cases that have no verdict, with the report's judge or, if it had none, today's. */
export async function retryErrors(platform: Platform, { id }: Report): Promise<Report> {
  const { store } = platform;
  const checkIdle = (): Report => {
    const report = reportById(store, id);
    if (report.status === 'running') throw new Refusal(409, 'The report is still running');
    return report;
  };
  const report = checkIdle();
  const { endpoint, noJudge } = chooseJudge(platform.models, versionOf(store, report), report.model);
  if (noJudge) throw new Refusal(409, noJudge);
  await copyRows(platform, report);
  for await (const slice of slicesOf(store, id)) {
    await store.write((tx) => {
      checkIdle();
      tx.run(
        `UPDATE report_rows AS r SET regrade = 'pending', regrade_id = NULL WHERE ${IN_SLICE} AND regrade = 'error'`,
        slice,
      );
    });
  }
  return store.write((tx) => {
    checkIdle();
    tx.run(
      "UPDATE reports SET status = 'running', error = NULL, ended_at = NULL, no_judge = NULL, model = ? WHERE id = ?",
      endpoint?.id ?? null,
      id,
    );
    return launch(platform, report.projectId, id);
  });
}
