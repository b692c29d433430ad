import { type Endpoint, identityOf } from '#platform/models/index.ts';
import type { Platform } from '#platform/platform.ts';
import { randomToken } from '#platform/secrets.ts';
import type { Tx } from '#platform/store/tx.ts';
import { badField, Refusal } from '#shared/errors.ts';
import { casesOf, type Run, runsOf, type Suite } from '../records.ts';
import { runJob } from './job.ts';

interface Wish {
  /** All of them when left out. */
  models?: string[] | null;
  budgetMicros?: number | null;
  cause: Run['cause'];
}

function endpointsFor({ models: { endpoints } }: Platform, ids: Wish['models']): Endpoint[] {
  const chosen = ids?.map((id, index) => {
    const endpoint = endpoints.find(id);
    if (!endpoint) throw badField(`models[${index}]`, `is "${id}", which is not a registered model`);
    return endpoint;
  });
  const all = [...new Set(chosen ?? endpoints.list())];
  if (all.length === 0)
    throw badField(
      'models',
      'has nothing to try. Add a model under Settings → Models, or with `assay model add`',
    );
  return all;
}

/** Returns the run's id. */
export function startRun(platform: Platform, tx: Tx, suite: Suite, wish: Wish): string {
  const { store, jobs } = platform;
  const { projectId } = suite;
  const endpoints = endpointsFor(platform, wish.models);
  const [latest] = runsOf(store, suite.id, 1);
  if (latest?.status === 'running')
    throw new Refusal(409, `The suite is already running, as ${latest.id}`, { code: 'run_in_progress' });

  const runId = `evrun_${randomToken(20)}`;
  tx.run(
    `INSERT INTO suite_runs (id, project_id, suite_id, revision, case_count, job_id, cause, budget_micros, created_at)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    runId,
    projectId,
    suite.id,
    suite.revision,
    suite.caseCount,
    jobs.start(tx, runJob, projectId, { runId }),
    wish.cause,
    wish.budgetMicros ?? null,
    Date.now(),
  );
  const cases = casesOf(store, suite.id, suite.revision);
  const totalWeight = cases.reduce((total, { weight }) => total + (weight ?? 1), 0);
  for (const endpoint of endpoints) {
    tx.run(
      `INSERT INTO suite_entries (project_id, run_id, model, identity, input_cost, output_cost, total_weight)
       VALUES (?, ?, ?, ?, ?, ?, ?)`,
      projectId,
      runId,
      endpoint.id,
      identityOf(endpoint),
      endpoint.inputCost,
      endpoint.outputCost,
      totalWeight,
    );
  }
  tx.publish(projectId, 'suites');
  return runId;
}
