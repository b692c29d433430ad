import { randomUUID } from 'node:crypto';
import type { ProjectCaller } from '#platform/http/route.ts';
import type { Platform } from '#platform/platform.ts';
import { BENCHMARK_LIMITS, BUILT_IN_SET, type RunRequest } from '#shared/contracts/benchmarks/runs.ts';
import { BENCHMARKS_TOPIC } from '#shared/contracts/benchmarks/benchmarks.ts';
import { badField } from '#shared/errors.ts';
import { harnessVersion } from '../harness/definition.ts';
import { setIdFor } from '../sets/saved.ts';
import { eraseCredentials, keepCredentials, subjectPolicy } from './credentials.ts';
import { benchmarkJob } from './job.ts';
import { accountOf, admitStart } from './limits.ts';
import { requireRun, type Run, type RunSettings } from './saved.ts';

function settingsOf({ modelBackend, k, systemPrompt }: RunRequest, judge: string | null): RunSettings {
  const { provider, effort, contextWindow, maxOutputTokens, costRate } = modelBackend;
  const spelled = effort === 'extrahigh' ? 'xhigh' : effort;
  return {
    k: k ?? BENCHMARK_LIMITS.defaultDraws,
    provider,
    effort: spelled === 'off' ? null : spelled,
    contextWindow,
    maxOutputTokens,
    isPriced: costRate?.inputCost != null || costRate?.outputCost != null,
    systemPrompt: systemPrompt ?? null,
    judge,
  };
}

export async function startRun(platform: Platform, caller: ProjectCaller, request: RunRequest): Promise<Run> {
  const { store, jobs, net, models } = platform;
  const { projectId } = caller;
  // The guard's own words would name the host.
  if (net.urlProblem(request.modelBackend.baseUrl, subjectPolicy(platform))) {
    throw badField(
      'modelBackend.baseUrl',
      'must be a public https URL, or at the origin of a model that the owner registered',
    );
  }
  const setId = await setIdFor(platform, projectId, request.dataset ?? BUILT_IN_SET);
  const judge = models.endpoints.judge();
  const settings = settingsOf(request, judge?.id ?? null);
  const runId = randomUUID();
  try {
    await keepCredentials(platform, runId, request.modelBackend, judge);
    await store.write((tx) => {
      admitStart(store, tx, caller);
      tx.run(
        `INSERT INTO benchmark_runs
           (id, project_id, set_id, job_id, started_by, name, harness_version, created_at, settings)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
        runId,
        projectId,
        setId,
        jobs.start(tx, benchmarkJob, projectId, { projectId, runId }),
        accountOf(caller),
        request.name ?? `Run ${runId.slice(0, 8)}`,
        harnessVersion(settings.systemPrompt, judge ?? null),
        Date.now(),
        JSON.stringify(settings),
      );
      tx.publish(projectId, BENCHMARKS_TOPIC);
    });
  } catch (error) {
    eraseCredentials(platform, runId);
    throw error;
  }
  return requireRun(store, projectId, runId);
}
