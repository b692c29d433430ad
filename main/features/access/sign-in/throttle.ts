import type { FastifyRequest } from 'fastify';
import { clientAddress } from '#platform/http/origin.ts';
import { RateLimiter } from '#platform/http/rate-limit.ts';
import { perStore } from '#platform/store/per-store.ts';
import type { Store } from '#platform/store/store.ts';
import { passwordMatches } from './passwords.ts';

const message = 'There have been too many wrong passwords. Wait a minute, then try again.';

const throttles = perStore(() => ({
  byAccountAndAddress: new RateLimiter({ burst: 5, perSecond: 1 / 60, message }),
  byAddress: new RateLimiter({ burst: 30, perSecond: 1 / 10, message }),
  // Looser than one address can exhaust, so that one guesser does not lock the real person out.
  byAccount: new RateLimiter({ burst: 30, perSecond: 1 / 30, message }),
}));

/** Checks a password, refusing with a 429 after too many wrong ones. */
export async function tryPassword(
  store: Store,
  request: FastifyRequest,
  attempt: { account: string; password: string; hash: string | null | undefined },
): Promise<boolean> {
  const { byAccountAndAddress, byAddress, byAccount } = throttles(store);
  const address = clientAddress(request);
  const charges = [
    [byAccountAndAddress, `${address} ${attempt.account}`],
    [byAddress, address],
    [byAccount, attempt.account],
  ] as const;
  for (const [limiter, name] of charges) limiter.take(name);
  const matches = await passwordMatches(attempt.password, attempt.hash);
  if (matches) for (const [limiter, name] of charges) limiter.giveBack(name);
  return matches;
}
