import { handle } from '#platform/http/route.ts';
import * as contracts from '#shared/contracts/benchmarks/benchmarks.ts';
import { found } from '#shared/errors.ts';
import { refuseIfChanged } from '#shared/starting-point.ts';
import { backendOf } from './runs/credentials.ts';
import { endedDrawsOf } from './runs/draws.ts';
import { requireRun, runsOf } from './runs/saved.ts';
import { startRun } from './runs/start.ts';
import { recordRows, viewOfRun } from './runs/views.ts';
import { sendToReview } from './send-to-review.ts';
import { readSet } from './sets/read.ts';
import { deleteSet, listSets, loadSet, outlinesOf, recordOf } from './sets/saved.ts';

export const pageRoutes = [
  handle(contracts.listBenchmarkRuns, ({ platform, caller }) => ({
    runs: runsOf(platform.store, caller.projectId).map((run) => viewOfRun(platform, run)),
  })),

  handle(contracts.benchmarkRegisteredModel, async ({ platform, caller, body }) => {
    const { id, ...settings } = body.modelBackend;
    const endpoint = found(platform.models.endpoints.find(id), `The model ${id}`);
    const modelBackend = { ...settings, ...backendOf(endpoint) };
    const run = await startRun(platform, caller, { ...body, modelBackend });
    return { benchmarkId: run.id };
  }),

  handle(contracts.inspectBenchmarkRun, ({ platform, caller, params }) => {
    const run = requireRun(platform.store, caller.projectId, params.benchmarkId);
    return { run: viewOfRun(platform, run), records: recordRows(platform.store, run) };
  }),

  handle(contracts.getBenchmarkRecord, ({ platform, caller, params }) => {
    const { store } = platform;
    const run = requireRun(store, caller.projectId, params.benchmarkId);
    const outlines = outlinesOf(store, run.setId);
    const index = outlines.findIndex(({ id }) => id === params.recordId);
    return {
      run: viewOfRun(platform, run),
      record: recordOf(store, run.projectId, found(outlines[index], 'The record')),
      draws: endedDrawsOf(store, run.id, params.recordId).map(({ draw, failure, findings }) => ({
        draw,
        failure,
        findings,
      })),
      previous: outlines[index - 1]?.id ?? null,
      next: outlines[index + 1]?.id ?? null,
    };
  }),

  handle(contracts.renameBenchmarkRun, ({ platform: { store }, caller, params, body }) =>
    store.write((tx) => {
      const { id, name } = requireRun(store, caller.projectId, params.benchmarkId);
      refuseIfChanged(body.startedFrom, { name }, "This run's name");
      tx.run('UPDATE benchmark_runs SET name = ? WHERE id = ?', body.name, id);
      tx.publish(caller.projectId, contracts.BENCHMARKS_TOPIC);
    }),
  ),

  handle(contracts.deleteBenchmarkRun, async ({ platform: { store, jobs }, caller, params }) => {
    const { id, jobId } = requireRun(store, caller.projectId, params.benchmarkId);
    await jobs.cancel(jobId);
    await store.write((tx) => {
      tx.run('DELETE FROM benchmark_runs WHERE id = ?', id);
      tx.publish(caller.projectId, contracts.BENCHMARKS_TOPIC);
    });
  }),

  handle(contracts.sendFindingsToReview, ({ platform, caller, params, body }) =>
    sendToReview(
      platform,
      caller,
      requireRun(platform.store, caller.projectId, params.benchmarkId),
      body.recordId,
    ),
  ),

  handle(contracts.listBenchmarkSets, async ({ platform, caller }) => ({
    sets: await listSets(platform.store, caller.projectId),
  })),

  handle(contracts.loadBenchmarkSet, async ({ platform, caller, body }) =>
    loadSet(platform, caller.projectId, body.name, await readSet(body.files), body.startedFrom),
  ),

  handle(contracts.deleteBenchmarkSet, ({ platform, caller, query }) =>
    deleteSet(platform, caller.projectId, query.name),
  ),
];
