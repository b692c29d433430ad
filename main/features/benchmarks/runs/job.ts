import type { Job, JobKind } from '#platform/jobs/job.ts';
import { ModelError } from '#platform/models/index.ts';
import type { Platform } from '#platform/platform.ts';
import type { Tx } from '#platform/store/tx.ts';
import { scoresOf } from '#shared/benchmarks/scores.ts';
import { BENCHMARKS_TOPIC } from '#shared/contracts/benchmarks/benchmarks.ts';
import type { JobState } from '#shared/contracts/workstation/jobs.ts';
import { Refusal } from '#shared/errors.ts';
import { percent } from '#shared/statistics/index.ts';
import { notify } from '#features/notifications/index.ts';
import { harnessVersion, PROMPTS } from '../harness/definition.ts';
import { forPeople, MESSAGES, type RunFault } from '../harness/messages.ts';
import { probe } from '../harness/probe.ts';
import type { Subject } from '../harness/subject.ts';
import { faultOf, resultsOf } from '../scoring/results.ts';
import { outlinesOf } from '../sets/saved.ts';
import { eraseCredentials, openEndpoints } from './credentials.ts';
import { drawAll } from './draw-all.ts';
import { endedDrawsOf } from './draws.ts';
import { requireRun } from './saved.ts';

interface Input {
  projectId: number;
  runId: string;
}

async function carryOut(platform: Platform, job: Job<Input>): Promise<RunFault | null> {
  const { store, models } = platform;
  const run = requireRun(store, job.input.projectId, job.input.runId);
  const { effort, contextWindow, maxOutputTokens, systemPrompt } = run.settings;
  const endpoints = openEndpoints(platform, run.id);
  if (!endpoints || harnessVersion(systemPrompt, endpoints.judge) !== run.harnessVersion)
    return 'interrupted';
  const subject: Subject = {
    models,
    endpoint: endpoints.subject,
    effort: effort ?? undefined,
    contextWindow,
    maxOutputTokens,
    systemPrompt: systemPrompt ?? PROMPTS.detection,
    signal: job.signal,
  };
  const hasBegun = store.value('SELECT 1 FROM benchmark_draws WHERE run_id = ?', run.id);
  const unfit = hasBegun ? null : await probe(subject);
  if (unfit) return unfit;

  const outlines = outlinesOf(store, run.setId);
  await drawAll(platform, job, { run, outlines, subject, judge: endpoints.judge });
  const results = resultsOf(run.settings, outlines, endedDrawsOf(store, run.id));
  await store.write((tx) =>
    tx.run('UPDATE benchmark_runs SET results = ? WHERE id = ?', JSON.stringify(results), run.id),
  );
  return faultOf(results);
}

/** The runner stores a failure's message, so only the fixed ones may leave here. */
async function run(platform: Platform, job: Job<Input>): Promise<void> {
  const fault = await carryOut(platform, job).catch((error: unknown): RunFault => {
    job.signal.throwIfAborted();
    if (error instanceof ModelError) return 'judge';
    platform.log.fault('benchmark run', error);
    return 'internal';
  });
  if (fault) throw new Refusal(502, MESSAGES[fault]);
}

function ended(platform: Platform, tx: Tx, { projectId, runId }: Input, { status, error }: JobState): void {
  const message = status === 'cancelled' ? MESSAGES.cancelled : (error ?? '');
  const outcome = status === 'done' ? 'completed' : 'errored';
  tx.run('UPDATE benchmark_runs SET status = ?, message = ? WHERE id = ?', outcome, message, runId);
  tx.afterCommit(() => eraseCredentials(platform, runId));
  tx.publish(projectId, BENCHMARKS_TOPIC);
  if (status === 'cancelled') return;
  const { name, results } = requireRun(tx, projectId, runId);
  notify(tx, {
    projectId,
    title: `Benchmark ${outcome}: ${name}`,
    detail: forPeople(message) || `F1 ${percent(results && scoresOf(results).f1Score)}`,
    link: `/benchmarks/${runId}`,
    isFailure: outcome === 'errored',
  });
}

export const benchmarkJob: JobKind<Input> = { name: 'benchmark run', concurrency: 20, run, ended };
