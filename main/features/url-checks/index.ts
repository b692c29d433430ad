import type { Platform } from '#platform/platform.ts';
import type { CheckInput, RunView } from '#shared/contracts/url-checks/url-checks.ts';
import { ensureOwner } from '#features/access/index.ts';
import { findRun, screenshotOf } from './history.ts';
import { startRun } from './runs.ts';
import { ensureCheck } from './services.ts';

/** Runs a check as the owner, and keeps the run in the owner's history. */
export async function checkOnce(
  platform: Platform,
  input: CheckInput,
  signal: AbortSignal,
): Promise<{ run: RunView; screenshot?: Buffer }> {
  const { store, jobs } = platform;
  const { id, jobId } = await store.write((tx) =>
    startRun(platform, tx, ensureCheck(platform, tx, ensureOwner(tx), input)),
  );
  signal.addEventListener('abort', () => void jobs.cancel(jobId));
  await jobs.finished(jobId);
  return { run: findRun(store, id)!, screenshot: screenshotOf(store, id) };
}
