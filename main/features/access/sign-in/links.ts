import type { Platform } from '#platform/platform.ts';
import { randomToken, sha256 } from '#platform/secrets.ts';
import type { Reader } from '#platform/store/reader.ts';
import type { Tx } from '#platform/store/tx.ts';
import { useSignInLink } from '#shared/contracts/access/access.ts';
import { pathOf } from '#shared/contracts/route.ts';
import { DAY_MS } from '#shared/units.ts';
import { ensureOwner } from '../people/people.ts';

const LIFETIMES_MS = { 'sign-in': DAY_MS, invitation: 7 * DAY_MS };

type Purpose = keyof typeof LIFETIMES_MS;

/** Returns the token of a new single-use link. */
export function issueLink(tx: Tx, purpose: Purpose, personId: number): string {
  const token = randomToken();
  const now = Date.now();
  tx.run('DELETE FROM links WHERE expires_at <= ?', now);
  tx.insert(
    'INSERT INTO links (hash, purpose, person_id, expires_at) VALUES (?, ?, ?, ?)',
    sha256(token),
    purpose,
    personId,
    now + LIFETIMES_MS[purpose],
  );
  return token;
}

/** The id of the person whom an unused link is for. */
export function holderOfLink(store: Reader, purpose: Purpose, token: string): number | undefined {
  return store.value<number>(
    'SELECT person_id FROM links WHERE hash = ? AND purpose = ? AND expires_at > ?',
    sha256(token),
    purpose,
    Date.now(),
  );
}

export function isInvited(store: Reader, personId: number): boolean {
  const sql = "SELECT 1 FROM links WHERE person_id = ? AND purpose = 'invitation' AND expires_at > ?";
  return store.value(sql, personId, Date.now()) !== undefined;
}

/** Uses a link up, and returns whom it was for. */
export function spendLink(tx: Tx, purpose: Purpose, token: string): number | undefined {
  const personId = holderOfLink(tx, purpose, token);
  if (personId) tx.run('DELETE FROM links WHERE hash = ?', sha256(token));
  return personId;
}

export function withdrawLinks(tx: Tx, personId: number): void {
  tx.run('DELETE FROM links WHERE person_id = ?', personId);
}

/** The path of a single-use link that signs a person in. */
export function signInPath(tx: Tx, personId: number): string {
  return pathOf(useSignInLink, { token: issueLink(tx, 'sign-in', personId) });
}

/** The path of a single-use link that signs the owner in. */
export function ownerSignInPath({ store }: Platform): Promise<string> {
  return store.write((tx) => signInPath(tx, ensureOwner(tx)));
}
