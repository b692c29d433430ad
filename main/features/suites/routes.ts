import { handle } from '#platform/http/route.ts';
import type { Platform } from '#platform/platform.ts';
import * as contracts from '#shared/contracts/suites/suites.ts';
import { requireRun, requireSuite, runsOf, suitesOf } from './records.ts';
import { startRun } from './run/start.ts';
import { removeSuite, saveSuite } from './save.ts';
import { summaryOf, viewOfRun, viewOfSuite } from './view.ts';

const RUNS_LISTED = 50;

function runAt(
  { store }: Platform,
  projectId: number,
  params: { id: string; run: string },
): contracts.RunView {
  return viewOfRun(store, requireSuite(store, projectId, params.id), requireRun(store, projectId, params));
}

export const suiteRoutes = [
  handle(contracts.listSuites, ({ platform, caller }) => ({
    object: 'list' as const,
    data: suitesOf(platform.store, caller.projectId).map((suite) => summaryOf(platform, suite)),
  })),

  handle(contracts.createSuite, async ({ platform, caller, body }) =>
    viewOfSuite(platform, await saveSuite(platform, caller, body)),
  ),

  handle(contracts.getSuite, ({ platform, caller, params }) =>
    viewOfSuite(platform, requireSuite(platform.store, caller.projectId, params.id)),
  ),

  handle(contracts.replaceSuite, async ({ platform, caller, params, body }) =>
    viewOfSuite(platform, await saveSuite(platform, caller, body, params.id)),
  ),

  handle(contracts.deleteSuite, async ({ platform, caller, params: { id } }) => {
    await removeSuite(platform, requireSuite(platform.store, caller.projectId, id), caller.name);
    return { id, object: 'eval', deleted: true } as const;
  }),

  handle(contracts.startSuiteRun, ({ platform, caller: { projectId }, params: { id }, body }) =>
    platform.store.write((tx) => {
      const suite = requireSuite(platform.store, projectId, id);
      const run = startRun(platform, tx, suite, {
        models: body.models,
        budgetMicros: body.budget_micros,
        cause: 'request',
      });
      return runAt(platform, projectId, { id, run });
    }),
  ),

  handle(contracts.listSuiteRuns, ({ platform: { store }, caller, params }) => {
    const suite = requireSuite(store, caller.projectId, params.id);
    return {
      object: 'list' as const,
      data: runsOf(store, suite.id, RUNS_LISTED).map((run) => viewOfRun(store, suite, run)),
    };
  }),

  handle(contracts.getSuiteRun, ({ platform, caller, params }) => runAt(platform, caller.projectId, params)),

  handle(contracts.stopSuiteRun, async ({ platform, caller, params }) => {
    const run = requireRun(platform.store, caller.projectId, params);
    if (run.status === 'running') await platform.jobs.cancel(run.jobId);
    return runAt(platform, caller.projectId, params);
  }),
];
