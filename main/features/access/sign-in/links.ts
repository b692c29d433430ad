import type { Platform } from '#platform/platform.ts';
import { randomToken, sha256 } from '#platform/secrets.ts';
import type { Store } from '#platform/store/store.ts';
import { useSignInLink } from '#shared/contracts/access/access.ts';
import { pathOf } from '#shared/contracts/route.ts';
import { DAY_MS } from '#shared/units.ts';
import { ensureOwner } from '../people/people.ts';

const LIFETIMES_MS = { 'sign-in': DAY_MS, invitation: 7 * DAY_MS };

type Purpose = keyof typeof LIFETIMES_MS;

/** Inside a write: returns the token of a new single-use link. */
export function issueLink(store: Store, purpose: Purpose, personId: number): string {
  const token = randomToken();
  const now = Date.now();
  store.run('DELETE FROM links WHERE expires_at <= ?', now);
  store.insert(
    'INSERT INTO links (hash, purpose, person_id, expires_at) VALUES (?, ?, ?, ?)',
    sha256(token),
    purpose,
    personId,
    now + LIFETIMES_MS[purpose],
  );
  return token;
}

/** The id of the person whom an unused link is for. */
export function holderOfLink(store: Store, purpose: Purpose, token: string): number | undefined {
  return store.value<number>(
    'SELECT person_id FROM links WHERE hash = ? AND purpose = ? AND expires_at > ?',
    sha256(token),
    purpose,
    Date.now(),
  );
}

export function isInvited(store: Store, personId: number): boolean {
  const sql = "SELECT 1 FROM links WHERE person_id = ? AND purpose = 'invitation' AND expires_at > ?";
  return store.value(sql, personId, Date.now()) !== undefined;
}

/** Inside a write: uses a link up, and returns whom it was for. */
export function spendLink(store: Store, purpose: Purpose, token: string): number | undefined {
  const personId = holderOfLink(store, purpose, token);
  if (personId) store.run('DELETE FROM links WHERE hash = ?', sha256(token));
  return personId;
}

/** Inside a write: the path of a single-use link that signs a person in. */
export function signInPath(store: Store, personId: number): string {
  return pathOf(useSignInLink, { token: issueLink(store, 'sign-in', personId) });
}

/** The path of a single-use link that signs the owner in. */
export function ownerSignInPath({ store }: Platform): Promise<string> {
  return store.write(() => signInPath(store, ensureOwner(store)));
}
