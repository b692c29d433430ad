import type { FastifyReply, FastifyRequest } from 'fastify';
import { clientAddress } from '#platform/http/origin.ts';
import type { Platform } from '#platform/platform.ts';
import { randomToken, sha256 } from '#platform/secrets.ts';
import type { Tx } from '#platform/store/tx.ts';
import { PAGE_SECRET_HEADER } from '#shared/contracts/access/page-secret.ts';
import { DAY_MS, HOUR_MS } from '#shared/units.ts';
import { cookieOf } from './cookies.ts';
import { describeDevice } from './devices.ts';
import { isBrowser, pageSecretOf } from './page-secret.ts';

const IDLE_MS = 30 * DAY_MS;
const LIFETIME_MS = 180 * DAY_MS;

export interface SignIn {
  id: number;
  personId: number;
  name: string;
  isOwner: 0 | 1;
  usedAt: number;
  token: string;
  pageSalt: string | null;
}

/** The live sign-in that the request's cookie names. Using it puts off its expiry. */
export function findSignIn(platform: Platform, request: FastifyRequest): SignIn | undefined {
  const { store, log } = platform;
  const token = cookieOf(platform, request, 'sign-in').value;
  if (!token) return undefined;
  const now = Date.now();
  const signIn = store.get<Omit<SignIn, 'token'>>(
    `SELECT s.id, p.id AS personId, p.name, p.is_owner AS isOwner, s.used_at AS usedAt, s.page_salt AS pageSalt
     FROM sign_ins s JOIN people p ON p.id = s.person_id WHERE s.hash = ? AND s.expires_at > ?`,
    sha256(token),
    now,
  );
  if (signIn && now - signIn.usedAt > HOUR_MS) {
    const extend = `UPDATE sign_ins SET used_at = ?, expires_at = min(?, created_at + ${LIFETIME_MS}) WHERE id = ?`;
    store
      .write((tx) => tx.run(extend, now, now + IDLE_MS, signIn.id), { priority: 'low' })
      .catch((error: unknown) => log.fault('extending a sign-in', error));
  }
  return signIn && { ...signIn, token };
}

/** A browser that signs in again as the same person keeps its own, so that its open windows go on working. */
function proofFor(
  platform: Platform,
  request: FastifyRequest,
  personId: number,
): Pick<SignIn, 'token' | 'pageSalt'> {
  // No other server is sent a program's cookie, so that is enough.
  if (!isBrowser(request)) return { token: randomToken(), pageSalt: null };
  const current = findSignIn(platform, request);
  if (current?.personId === personId && current.pageSalt) return current;
  return { token: randomToken(), pageSalt: randomToken() };
}

/** Signs this browser in, in place of whoever it was signed in as. */
export function startSignIn(
  tx: Tx,
  { platform, request, reply }: { platform: Platform; request: FastifyRequest; reply: FastifyReply },
  personId: number,
): void {
  const cookie = cookieOf(platform, request, 'sign-in');
  const { token, pageSalt } = proofFor(platform, request, personId);
  const pageSecret = pageSecretOf({ token, pageSalt });
  const now = Date.now();
  tx.run('DELETE FROM sign_ins WHERE hash = ? OR expires_at <= ?', sha256(cookie.value ?? ''), now);
  tx.insert(
    `INSERT INTO sign_ins (hash, page_salt, person_id, device, address, created_at, used_at, expires_at)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
    sha256(token),
    pageSalt,
    personId,
    describeDevice(request.headers['user-agent']),
    clientAddress(request),
    now,
    now,
    now + IDLE_MS,
  );
  tx.afterCommit(() => {
    cookie.set(reply, token, LIFETIME_MS);
    if (pageSecret) reply.header(PAGE_SECRET_HEADER, pageSecret);
  });
  tx.publish(null, 'people');
}

/** Signs a person out everywhere, or everywhere else. Their event streams end. */
export function endSignIns(tx: Tx, personId: number, exceptId = 0): void {
  tx.run('DELETE FROM sign_ins WHERE person_id = ? AND id <> ?', personId, exceptId);
  tx.publish(null, 'people');
}
