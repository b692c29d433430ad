import { RateLimiter } from '#platform/http/rate-limit.ts';
import type { Caller } from '#platform/http/route.ts';
import { perStore } from '#platform/store/per-store.ts';
import type { Store } from '#platform/store/store.ts';
import type { Tx } from '#platform/store/tx.ts';
import { BENCHMARK_LIMITS } from '#shared/contracts/benchmarks/runs.ts';
import { Refusal } from '#shared/errors.ts';

const IN_FLIGHT_RETRY_SECONDS = 30;

const limiters = perStore(() => ({
  starts: new RateLimiter({
    burst: 10,
    perSecond: 500 / 86_400,
    message: 'Runs are limited to 500 a day, in bursts of 10',
  }),
  polls: new RateLimiter({
    burst: 120,
    perSecond: 1,
    message: 'Status polls are limited to 3,600 an hour, in bursts of 120',
  }),
}));

/** Limits apply to each key, and to each person who is signed in. */
export function accountOf({ keyId, personId }: Caller): string {
  return keyId === null ? `person ${personId}` : `key ${keyId}`;
}

export function admitPoll(store: Store, caller: Caller): void {
  limiters(store).polls.take(accountOf(caller));
}

export function admitStart(store: Store, tx: Tx, caller: Caller): void {
  const account = accountOf(caller);
  const inFlight = tx.value<number>(
    "SELECT count(*) FROM benchmark_runs WHERE started_by = ? AND status = 'running'",
    account,
  )!;
  if (inFlight >= BENCHMARK_LIMITS.runsInFlight) {
    throw new Refusal(429, `At most ${BENCHMARK_LIMITS.runsInFlight} runs may be in flight at once`, {
      retryAfterSeconds: IN_FLIGHT_RETRY_SECONDS,
    });
  }
  limiters(store).starts.take(account);
}
