import { RateLimiter } from '#platform/http/rate-limit.ts';
import type { Caller } from '#platform/http/route.ts';
import type { Platform } from '#platform/platform.ts';
import { sha256 } from '#platform/secrets.ts';
import type { Connection } from '#platform/store/connection.ts';
import type { Reader } from '#platform/store/reader.ts';
import type { Tx } from '#platform/store/tx.ts';
import type { KeyScope } from '#shared/contracts/route.ts';
import { Refusal } from '#shared/errors.ts';

const PROJECT_KEY = /^me_live_[A-Za-z0-9]{32}$/;
const RECORD_USE_EVERY_MS = 60_000;

interface LiveKey {
  caller: Readonly<Caller>;
  scopes: string[];
  limiter: RateLimiter<null>;
  useRecordedAt: number;
}

/** The keys in use, so that a request costs no hash and no query. Only the server revokes keys. */
const keysByDatabase = new WeakMap<Connection, Map<string, LiveKey>>();

function liveKeys({ connection }: Reader): Map<string, LiveKey> {
  const keys = keysByDatabase.get(connection) ?? new Map<string, LiveKey>();
  keysByDatabase.set(connection, keys);
  return keys;
}

/** For a write that revokes keys. */
export function forgetLiveKeys(tx: Tx): void {
  tx.afterCommit(() => liveKeys(tx).clear());
}

/** The caller that a bearer token stands for, on a route that asks for `scope`. */
export function admitKey(platform: Platform, token: string, scope: KeyScope | undefined): Caller {
  const key = liveKeys(platform.store).get(token) ?? loadKey(platform.store, token);
  if (!key || !scope || !key.scopes.includes(scope)) throw refusalOf(token, key, scope);
  key.limiter.take(null);
  recordUse(platform, key);
  return key.caller;
}

function loadKey(store: Reader, token: string): LiveKey | undefined {
  const row = store.get<{ id: number; projectId: number; name: string; scopes: string; perSecond: number }>(
    `SELECT id, project_id AS projectId, name, scopes, requests_per_second AS perSecond
     FROM api_keys WHERE hash = ? AND revoked_at IS NULL`,
    sha256(token),
  );
  if (!row) return undefined;
  const { id, projectId, name, scopes, perSecond } = row;
  const message = `This key is past its limit of ${perSecond} requests a second`;
  const key: LiveKey = {
    caller: Object.freeze({ projectId, personId: null, keyId: id, name, role: null, isOwner: false }),
    scopes: scopes.split(','),
    limiter: new RateLimiter({ burst: perSecond, perSecond, message }),
    useRecordedAt: 0,
  };
  liveKeys(store).set(token, key);
  return key;
}

function refusalOf(token: string, key: LiveKey | undefined, scope: KeyScope | undefined): Refusal {
  // Benchmark runs keep their 401 for a bad header, and answer 403 for any key they do not accept.
  if (scope === 'benchmark') {
    return new Refusal(403, 'Authorization holds a key that is invalid, revoked or not for benchmark runs');
  }
  const code = 'invalid_api_key';
  if (!PROJECT_KEY.test(token)) {
    return new Refusal(
      401,
      'Authorization holds a malformed key. A key is me_live_ and 32 letters and digits.',
      { code },
    );
  }
  if (!key) return new Refusal(401, 'Authorization holds an unknown or revoked key', { code });
  const lack = scope
    ? `lacks the ${scope} scope`
    : 'cannot call this route, which is for people who are signed in';
  return new Refusal(403, `The key in Authorization ${lack}`, { code: 'insufficient_scope' });
}

function recordUse({ store, log }: Platform, key: LiveKey): void {
  const now = Date.now();
  if (now - key.useRecordedAt < RECORD_USE_EVERY_MS) return;
  key.useRecordedAt = now;
  const record = (tx: Tx): void => {
    tx.run('UPDATE api_keys SET used_at = ? WHERE id = ?', now, key.caller.keyId);
    tx.publish(key.caller.projectId, 'keys');
  };
  store
    .write(record, { priority: 'low' })
    .catch((error: unknown) => log.fault("recording a key's use", error));
}
