import type { Job, JobKind } from '#platform/jobs/job.ts';
import { NO_JUDGE } from '#platform/models/index.ts';
import type { Platform } from '#platform/platform.ts';
import type { Reader } from '#platform/store/reader.ts';
import type { Tx } from '#platform/store/tx.ts';
import {
  type Outcome,
  type RunSummary,
  type RunView,
  URL_CHECK_LIMITS,
} from '#shared/contracts/url-checks/url-checks.ts';
import { notify } from '#features/notifications/index.ts';
import { askJudge } from '#features/judge/index.ts';
import { type Captured, capturePage } from './capture.ts';
import { findRun, latestRuns, screenshotOf } from './history.ts';
import { INSTRUCTIONS, partsOf, toRulings } from './rulings.ts';
import { type Check, findCheck, TOPIC, trustedPlace } from './services.ts';

/** The outcomes that say something of the page, as the bell words them. */
const NEWS: Partial<Record<Outcome, string>> = { pass: 'passes', fail: 'fails', error: 'could not be run' };

export const checkJob: JobKind<number> = {
  name: 'url-check',
  concurrency: 2,

  async run(platform, job) {
    const run = findRun(platform.store, job.input);
    if (run?.outcome === 'running') await judge(platform, job, run, await captureOnce(platform, job, run));
  },

  ended(_platform, tx, runId, { status, error }) {
    tx.run(
      "UPDATE url_runs SET outcome = ?, problem = ? WHERE id = ? AND outcome = 'running'",
      status === 'cancelled' ? 'cancelled' : 'error',
      error,
      runId,
    );
    tx.publish(null, TOPIC);
    const run = findRun(tx, runId);
    if (!run) return;
    ringIfChanged(tx, run);
    tx.run(
      'DELETE FROM url_runs WHERE id IN (SELECT id FROM url_runs WHERE check_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)',
      run.checkId,
      URL_CHECK_LIMITS.runsKept,
    );
  },
};

/** A run that resumes after a restart keeps the capture that it had made. */
async function captureOnce({ store, net }: Platform, job: Job<number>, run: RunView): Promise<Captured> {
  if (run.capture) return { capture: run.capture, screenshot: screenshotOf(store, run.id)! };
  const { service, timeoutSeconds } = findCheck(store, run.checkId)!;
  const captured = await capturePage(
    net,
    { url: run.url, trusted: trustedPlace(service), timeoutSeconds },
    job.signal,
  );
  await store.write((tx) => {
    tx.run(
      'UPDATE url_runs SET capture = ?, screenshot = ? WHERE id = ?',
      JSON.stringify(captured.capture),
      captured.screenshot,
      run.id,
    );
    tx.publish(null, TOPIC);
  });
  return captured;
}

async function judge(
  { store, models }: Platform,
  job: Job<number>,
  run: RunView,
  { capture, screenshot }: Captured,
): Promise<void> {
  const endpoint = models.endpoints.judge();
  if (!endpoint) {
    await store.write((tx) =>
      tx.run("UPDATE url_runs SET outcome = 'captured', problem = ? WHERE id = ?", NO_JUDGE, run.id),
    );
    return;
  }
  const criteria = run.rulings.map((each) => each.criterion);
  const reply = await askJudge(models, endpoint, {
    instructions: INSTRUCTIONS,
    rules: criteria.map((text, index) => ({ number: index + 1, text })),
    parts: partsOf(capture, 'screenshot'),
    picture: () => ({ mediaType: 'image/jpeg', bytes: screenshot }),
    signal: job.signal,
  });
  const { rulings, remarks } = toRulings(criteria, reply);
  await store.write((tx) =>
    tx.run(
      'UPDATE url_runs SET outcome = ?, model = ?, rulings = ?, remarks = ? WHERE id = ?',
      reply.verdict,
      endpoint.id,
      JSON.stringify(rulings),
      JSON.stringify(remarks),
      run.id,
    ),
  );
}

function ringIfChanged(tx: Tx, run: RunView): void {
  const news = NEWS[run.outcome];
  if (!news || run.isOutdated) return;
  const check = findCheck(tx, run.checkId)!;
  const before = latestRuns(tx, check, URL_CHECK_LIMITS.runsKept).find(
    ({ id, outcome, isOutdated }) => id < run.id && !isOutdated && NEWS[outcome],
  );
  // A first run is news only if it goes badly.
  if (run.outcome === (before?.outcome ?? 'pass')) return;
  const { service } = check;
  notify(tx, {
    personId: service.personId,
    title: `A check of ${service.name} ${news}`,
    detail: run.url,
    link: `/url-checks/${run.checkId}?run=${run.id}`,
    isFailure: run.outcome !== 'pass',
  });
}

export function startRun(platform: Platform, tx: Tx, check: Check): { id: number; jobId: number } {
  const rulings = check.criteria.map((criterion) => ({ criterion, verdict: null, note: null }));
  const id = tx.insert(
    'INSERT INTO url_runs (check_id, url, rulings, created_at) VALUES (?, ?, ?, ?)',
    check.id,
    check.url,
    JSON.stringify(rulings),
    Date.now(),
  );
  const jobId = platform.jobs.start(tx, checkJob, null, id);
  tx.run('UPDATE url_runs SET job_id = ? WHERE id = ?', jobId, id);
  tx.publish(null, TOPIC);
  return { id, jobId };
}

/** A run that began before an edit does not stand in for a new one. */
export function activeRun(store: Reader, check: Check): RunSummary | undefined {
  const [latest] = latestRuns(store, check, 1);
  return latest?.outcome === 'running' && !latest.isOutdated ? latest : undefined;
}
