import { handle } from '#platform/http/route.ts';
import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import { acceptInvitation, getInvitation, signIn, useSignInLink } from '#shared/contracts/access/access.ts';
import { Refusal } from '#shared/errors.ts';
import { recordAudit } from '../audit.ts';
import { holderOfLink, spendLink } from './links.ts';
import { hashPassword } from './passwords.ts';
import { findPerson, type Person, requirePerson, setDetail } from '../people/people.ts';
import { projectsOf } from '../projects.ts';
import { endSignIns, startSignIn } from './sign-ins.ts';
import { tryPassword } from './throttle.ts';

function invitedPerson(store: Store, token: string): Person {
  const personId = holderOfLink(store, 'invitation', token);
  if (!personId)
    throw new Refusal(404, 'This invitation has expired or was already used. Ask for a new one.');
  return requirePerson(store, personId);
}

/** Inside a write: uses up a person's invitation, however they proved who they are. */
export function join(platform: Platform, person: Person, name: string): void {
  const { store } = platform;
  setDetail(platform, person.id, 'name', name);
  store.run('UPDATE people SET joined_at = coalesce(joined_at, ?) WHERE id = ?', Date.now(), person.id);
  store.run("DELETE FROM links WHERE person_id = ? AND purpose = 'invitation'", person.id);
  const action = `Accepted the invitation for ${person.email}`;
  recordAudit(platform.store, { projectId: null, kind: 'person', actor: name, action });
}

export const signInRoutes = [
  handle(useSignInLink, async ({ platform, caller, params, request, reply }) => {
    const { store } = platform;
    // Programs that preview links ask with HEAD, which must not use one up.
    const isLive = request.method === 'GET' && holderOfLink(store, 'sign-in', params.token) !== undefined;
    const personId =
      isLive &&
      (await store.write(() => {
        const holder = spendLink(store, 'sign-in', params.token);
        if (holder) startSignIn(platform, { request, reply }, holder);
        return holder;
      }));
    return reply
      .header('cache-control', 'no-store')
      .redirect(personId || caller ? '/' : '/sign-in?problem=link', 303);
  }),

  handle(signIn, async ({ platform, body: { email, password }, request, reply }) => {
    const { store } = platform;
    const hash = findPerson(store, 'email', email)?.passwordHash;
    const wrong = new Refusal(401, 'The email address or the password is wrong', { code: 'wrong_password' });
    if (!(await tryPassword(store, request, { account: email, password, hash }))) throw wrong;
    await store.write(() => {
      // The person may have been removed, or their password changed, while it was being checked.
      const person = findPerson(store, 'email', email);
      if (!person || person.passwordHash !== hash) throw wrong;
      startSignIn(platform, { request, reply }, person.id);
    });
  }),

  handle(getInvitation, ({ platform: { store }, params }) => {
    const { id, name, email } = invitedPerson(store, params.token);
    return { email: email!, name: name === email ? '' : name, projects: projectsOf(store, id) };
  }),

  handle(acceptInvitation, async ({ platform, params, body, request, reply }) => {
    const { store } = platform;
    invitedPerson(store, params.token);
    const hash = await hashPassword(body.password);
    await store.write((tx) => {
      const person = invitedPerson(store, params.token);
      join(platform, person, body.name);
      tx.run('UPDATE people SET password_hash = ? WHERE id = ?', hash, person.id);
      endSignIns(platform, person.id);
      startSignIn(platform, { request, reply }, person.id);
    });
  }),
];
