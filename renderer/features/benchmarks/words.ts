import { href } from '#renderer/app/index.ts';
import { formatCost } from '#renderer/ui/index.ts';
import type { DrawFailure } from '#shared/contracts/benchmarks/runs.ts';
import type { RunView } from '#shared/contracts/benchmarks/benchmarks.ts';

export const BUILT_IN_CAVEAT =
  'The built-in set is model-written and model-labelled. Its scores do not compare with Macroscope’s board.';

export const FAILURE_NAMES: Record<DrawFailure, string> = {
  endpoint_unreachable: 'endpoint unreachable',
  endpoint_auth_failed: 'key rejected',
  endpoint_bad_output: 'unusable output',
  context_window_exceeded: 'context window exceeded',
  internal_error: 'judge failed',
};

export function runHref({ benchmarkId }: { benchmarkId: string }): string {
  return href('/benchmarks/:benchmarkId', { benchmarkId });
}

export function recordHref({ benchmarkId }: RunView, recordId: string): string {
  return href('/benchmarks/:benchmarkId/:recordId', { benchmarkId, recordId });
}

export function costOf(run: RunView, dollars: number): string {
  return run.isPriced ? formatCost(dollars * 1e6) : 'Unpriced';
}

export function duration(milliseconds: number): string {
  return milliseconds < 1000 ? `${milliseconds} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

/** What a run must share with another to be compared with it. */
export function conditionsOf({ setName, judge, customPrompt }: RunView): string {
  const ruling = judge === null ? 'matched by file and line' : `judged by ${judge}`;
  return `${setName}, ${ruling}${customPrompt ? ', custom prompt' : ''}`;
}
