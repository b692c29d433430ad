import type { Schedule } from '#platform/jobs/job.ts';
import type { Platform } from '#platform/platform.ts';
import { MINUTE_MS } from '#shared/units.ts';
import { isAllowed } from './checkers.ts';
import { latestRuns } from './history.ts';
import { activeRun, startRun } from './runs.ts';
import { type Check, findCheck } from './services.ts';

/** Why a check's schedule is not running, or null if it is or there is none. */
export function whyPaused({ store, net, models }: Platform, check: Check): string | null {
  if (check.everyMinutes === null) return null;
  if (!isAllowed(store, check.service.personId))
    return 'The schedule waits until the owner allows you to run checks.';
  if (net.isCutOff(check.url))
    return 'The schedule waits while Assay works offline, since the page is not on this machine.';
  const judge = models.endpoints.judge();
  if (judge && net.isCutOff(judge.baseUrl))
    return 'The schedule waits while Assay works offline, since the judge is not on this machine.';
  return null;
}

function isDue(platform: Platform, check: Check): boolean {
  if (check.everyMinutes === null || whyPaused(platform, check) || activeRun(platform.store, check))
    return false;
  const [latest] = latestRuns(platform.store, check, 1);
  if (!latest || latest.isOutdated) return true;
  return Date.now() >= Date.parse(latest.createdAt) + check.everyMinutes * MINUTE_MS;
}

/** Runs each scheduled check that is due: once, however long the machine was off. */
export const runDueChecks: Schedule = {
  name: 'run URL checks',
  everyMs: 30_000,
  async run(platform) {
    const { store } = platform;
    const scheduled = store.column<number>('SELECT id FROM url_checks WHERE every_minutes IS NOT NULL');
    if (scheduled.length === 0) return;
    await store.writeEach(scheduled, (tx, id) => {
      const check = findCheck(tx, id);
      if (check && isDue(platform, check)) startRun(platform, tx, check);
    });
  },
};
