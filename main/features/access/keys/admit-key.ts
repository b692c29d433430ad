import { RateLimiter } from '#platform/http/rate-limit.ts';
import type { Caller } from '#platform/http/route.ts';
import type { Platform } from '#platform/platform.ts';
import { sha256 } from '#platform/secrets.ts';
import { perStore } from '#platform/store/per-store.ts';
import type { Tx } from '#platform/store/tx.ts';
import type { KeyScope } from '#shared/contracts/route.ts';
import { Refusal } from '#shared/errors.ts';

const PROJECT_KEY = /^me_live_[A-Za-z0-9]{32}$/;
const RECORD_USE_EVERY_MS = 60_000;

interface LiveKey {
  id: number;
  projectId: number;
  name: string;
  scopes: string;
  perSecond: number;
}

/** By the key's hash. */
const usage = perStore(() => new Map<string, { limiter: RateLimiter<null>; recordedAt: number }>());

/** The caller that a bearer token stands for, on a route that asks for `scope`. */
export function admitKey(platform: Platform, token: string, scope: KeyScope | undefined): Caller {
  const hash = sha256(token);
  const key = platform.store.get<LiveKey>(
    `SELECT id, project_id AS projectId, name, scopes, requests_per_second AS perSecond
     FROM api_keys WHERE hash = ? AND revoked_at IS NULL`,
    hash,
  );
  if (!key || !scope || !key.scopes.split(',').includes(scope)) throw refusalOf(token, key, scope);
  countUse(platform, hash, key);
  return {
    projectId: key.projectId,
    personId: null,
    keyId: key.id,
    name: key.name,
    role: null,
    isOwner: false,
  };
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

/** Refuses a key that is past its rate. */
function countUse({ store, log }: Platform, hash: string, { id, projectId, perSecond }: LiveKey): void {
  const message = `This key is past its limit of ${perSecond} requests a second`;
  const used = usage(store).get(hash) ?? {
    limiter: new RateLimiter({ burst: perSecond, perSecond, message }),
    recordedAt: 0,
  };
  usage(store).set(hash, used);
  used.limiter.take(null);

  const now = Date.now();
  if (now - used.recordedAt < RECORD_USE_EVERY_MS) return;
  used.recordedAt = now;
  const record = (tx: Tx): void => {
    tx.run('UPDATE api_keys SET used_at = ? WHERE id = ?', now, id);
    tx.publish(projectId, 'keys');
  };
  store
    .write(record, { priority: 'low' })
    .catch((error: unknown) => log.fault("recording a key's use", error));
}
