import { ownOrigin } from '#platform/http/origin.ts';
import { handle } from '#platform/http/route.ts';
import { cancelBenchmarkRun, getBenchmarkRun, startBenchmarkRun } from '#shared/contracts/benchmarks/runs.ts';
import { pathOf } from '#shared/contracts/route.ts';
import { admitPoll } from './runs/limits.ts';
import { requireRun } from './runs/saved.ts';
import { startRun } from './runs/start.ts';
import { identityOf, statusOf } from './runs/views.ts';

export const apiRoutes = [
  handle(startBenchmarkRun, async ({ platform, caller, body, request }) => {
    const run = await startRun(platform, caller, body);
    const statusUrl = ownOrigin(request) + pathOf(getBenchmarkRun, { benchmarkId: run.id });
    return { ...identityOf(run), statusUrl, k: run.settings.k };
  }),

  handle(getBenchmarkRun, ({ platform, caller, params }) => {
    admitPoll(platform.store, caller);
    return statusOf(platform, requireRun(platform.store, caller.projectId, params.benchmarkId));
  }),

  handle(cancelBenchmarkRun, async ({ platform, caller, params }) => {
    await platform.jobs.cancel(requireRun(platform.store, caller.projectId, params.benchmarkId).jobId);
    return statusOf(platform, requireRun(platform.store, caller.projectId, params.benchmarkId));
  }),
];
