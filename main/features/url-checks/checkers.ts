import { handle } from '#platform/http/route.ts';
import type { Reader } from '#platform/store/reader.ts';
import { allowChecker, listCheckers } from '#shared/contracts/url-checks/url-checks.ts';
import { found, Refusal } from '#shared/errors.ts';
import { recordAudit } from '#features/access/index.ts';
import { TOPIC } from './services.ts';

export const NOT_ALLOWED =
  'URL checks use the owner’s judge, and the owner has not allowed you to run them. Ask them to.';

// Someone who was removed and has joined again must be allowed again.
const IS_ALLOWED = 'EXISTS (SELECT 1 FROM url_checkers WHERE person_id = p.id AND allowed_at >= p.joined_at)';
const IS_MEMBER = 'NOT p.is_owner AND p.joined_at IS NOT NULL';

export function isAllowed(store: Reader, personId: number): boolean {
  return store.value(`SELECT is_owner OR ${IS_ALLOWED} FROM people p WHERE id = ?`, personId) === 1;
}

export function requireAllowed(store: Reader, personId: number): void {
  if (!isAllowed(store, personId)) throw new Refusal(403, NOT_ALLOWED);
}

export const checkerRoutes = [
  handle(listCheckers, ({ platform: { store } }) => {
    const people = store.all<{ id: number; name: string; scheduled: number }>(
      `SELECT id, name, (SELECT count(every_minutes) FROM url_checks c JOIN url_services s ON s.id = c.service_id
         WHERE s.person_id = p.id) AS scheduled
       FROM people p WHERE ${IS_MEMBER} ORDER BY name`,
    );
    return { people: people.map((person) => ({ ...person, isAllowed: isAllowed(store, person.id) })) };
  }),

  handle(allowChecker, async ({ platform: { store, jobs }, caller, params: { id }, body }) => {
    await store.write((tx) => {
      const name = found(
        tx.value<string>(`SELECT name FROM people p WHERE id = ? AND ${IS_MEMBER}`, id),
        'The person',
      );
      if (body.isAllowed === isAllowed(tx, id)) return;
      if (body.isAllowed) tx.run('INSERT OR REPLACE INTO url_checkers VALUES (?, ?)', id, Date.now());
      else tx.run('DELETE FROM url_checkers WHERE person_id = ?', id);
      const action = body.isAllowed
        ? `Allowed ${name} to run URL checks`
        : `Stopped ${name} running URL checks`;
      recordAudit(tx, { projectId: null, kind: 'settings', actor: caller.name, action });
      tx.publish(null, TOPIC);
    });
    if (body.isAllowed) return;
    const running = store.column<number>(
      `SELECT job_id FROM url_runs r JOIN url_checks c ON c.id = r.check_id JOIN url_services s ON s.id = c.service_id
       WHERE s.person_id = ? AND outcome = 'running'`,
      id,
    );
    await Promise.all(running.map((jobId) => jobs.cancel(jobId)));
  }),
];
