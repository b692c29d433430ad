import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';

/** Does `work` once the limit has room. Aborted before then, it rejects at once and never does it. */
export function inTurn<Result>(
  limit: LimitFunction,
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const giveUp = (): void => reject(signal?.reason);
    signal?.addEventListener('abort', giveUp);
    limit(() => {
      signal?.removeEventListener('abort', giveUp);
      signal?.throwIfAborted();
      return work();
    }).then(resolve, reject);
  });
}

/**
 * Works through items, `count` at a time. After a failure no more are begun, and it is thrown once
 * those under way have ended, so that no work outlives its job.
 */
export async function workThrough<Item>(
  items: Iterable<Item>,
  count: number,
  work: (item: Item) => Promise<unknown>,
): Promise<void> {
  const failures: unknown[] = [];
  await pLimit(count).map(items, async (item) => {
    if (failures.length > 0) return;
    await work(item).catch((error: unknown) => failures.push(error));
    // Work that never waits would otherwise hold the event loop to its end.
    await nextTurn();
  });
  if (failures.length > 0) throw failures[0];
}
