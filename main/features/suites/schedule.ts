import type { Schedule } from '#platform/jobs/job.ts';
import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import type { Tx } from '#platform/store/tx.ts';
import { DAY_MS } from '#shared/units.ts';
import { keyHasScope, roleIn } from '#features/access/index.ts';
import { notify } from '#features/notifications/index.ts';
import { latestEntries, runsOf, type Suite, suitesDue } from './records.ts';
import { startRun } from './run/start.ts';
import { standingOf } from './standing.ts';

export const WEEK_MS = 7 * DAY_MS;

/** A weekly run is a request by whoever saved the suite last, so it ends with their right to make one. */
export function whyStopped(store: Store, { keyId, personId, projectId }: Suite): string | null {
  const resume = 'Save the suite again to resume.';
  if (keyId !== null) {
    return keyHasScope(store, keyId, 'chat')
      ? null
      : `The key that saved this suite was revoked, or lost the chat scope. ${resume}`;
  }
  const isAdmin = personId !== null && roleIn(store, projectId, personId) === 'admin';
  return isAdmin ? null : `The person who saved this suite is no longer an admin of the project. ${resume}`;
}

/** The models that one of the three causes calls for. A suite that was never run has none. */
function modelsToRerun(platform: Platform, suite: Suite): string[] {
  const tested = latestEntries(platform.store, suite.id).map(({ model }) => model);
  return standingOf(platform, suite)
    .suggestions.flatMap(({ reason, models = [] }) => (reason === 'cases_changed' ? tested : models))
    .filter((id) => platform.models.endpoints.find(id));
}

function check(platform: Platform, tx: Tx, suite: Suite, now: number): void {
  const { id, projectId } = suite;
  const stopped = whyStopped(platform.store, suite);
  tx.run(
    'UPDATE suites SET last_checked_at = ?, next_check_at = ? WHERE id = ?',
    now,
    stopped ? null : now + WEEK_MS,
    id,
  );
  tx.publish(projectId, 'suites');
  const models = stopped ? [] : modelsToRerun(platform, suite);
  if (models.length > 0)
    startRun(platform, tx, suite, { models, budgetMicros: suite.budgetMicros, cause: 'schedule' });
  if (stopped) {
    notify(tx, {
      projectId,
      title: `The schedule of ${suite.name} stopped`,
      detail: stopped,
      link: `/suites/${id}`,
      isFailure: true,
    });
  }
}

/** A check that fell due while the machine was off, or during a run, is made as soon as it can be. */
export const weeklyCheck: Schedule = {
  name: 'check suites',
  everyMs: 60_000,
  async run(platform) {
    const { store } = platform;
    const now = Date.now();
    const next = (): Suite | undefined =>
      suitesDue(store, now).find(({ id }) => runsOf(store, id, 1)[0]?.status !== 'running');
    while (next()) {
      await store.write((tx) => {
        const suite = next();
        if (suite) check(platform, tx, suite, now);
      });
    }
  },
};
