import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import { BENCHMARK_API_VERSION, type RunStatus } from '#shared/contracts/benchmarks/runs.ts';
import type { RecordRow, RunView } from '#shared/contracts/benchmarks/benchmarks.ts';
import { isoTime } from '#shared/contracts/values.ts';
import { forPeople } from '../harness/messages.ts';
import { outlinesOf } from '../sets/saved.ts';
import { endedDrawsOf } from './draws.ts';
import type { Run } from './saved.ts';

const CUSTOM_PROMPT_NOTE =
  'This score reflects your own detection prompt, so it is off the board. It compares only with runs that used the same prompt.';

type Identity = Pick<
  RunStatus,
  'benchmarkId' | 'benchmarkApiVersion' | 'benchmarkHarnessVersion' | 'benchmarkDatasetId'
>;

export function identityOf(run: Run): Identity {
  return {
    benchmarkId: run.id,
    benchmarkApiVersion: BENCHMARK_API_VERSION,
    benchmarkHarnessVersion: run.harnessVersion,
    benchmarkDatasetId: run.setName,
  };
}

export function statusOf({ jobs }: Platform, run: Run): RunStatus {
  const { status, message, results } = run;
  const common = { ...identityOf(run), status, message, results: null };
  if (status === 'running') {
    const { done, total } = jobs.state(run.jobId).progress;
    return { ...common, percentComplete: Math.floor((100 * done) / Math.max(1, total)) };
  }
  if (!results) return common;
  const customPrompt = run.settings.systemPrompt !== null;
  return {
    ...common,
    benchmarkDatasetId: run.setHash,
    comparable: !customPrompt,
    customPrompt,
    comparabilityNote: customPrompt ? CUSTOM_PROMPT_NOTE : undefined,
    results,
  };
}

export function viewOfRun(platform: Platform, run: Run): RunView {
  const { name, setName, settings } = run;
  const { judge, isPriced } = settings;
  return {
    ...statusOf(platform, run),
    message: forPeople(run.message),
    name,
    setName,
    judge,
    isPriced,
    createdAt: isoTime(run.createdAt),
  };
}

export function recordRows(store: Store, run: Run): RecordRow[] {
  const byRecord = Map.groupBy(endedDrawsOf(store, run.id), (draw) => draw.recordId);
  return outlinesOf(store, run.setId).map(({ id, title, language, severities }) => {
    const draws = byRecord.get(id) ?? [];
    const findings = draws.flatMap((draw) => draw.findings);
    const caught = findings.filter(({ outcome }) => outcome === 'caught');
    const errored = draws.filter((draw) => draw.failure).length;
    return {
      id,
      title,
      language,
      bugs: severities.map((severity, index) => ({
        severity,
        caught: caught.filter(({ bug }) => bug === index).length,
      })),
      scored: draws.length - errored,
      errored,
      findings: findings.length,
      invalid: findings.filter(({ outcome }) => outcome === 'invalid').length,
    };
  });
}
