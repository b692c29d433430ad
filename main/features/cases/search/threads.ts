import pLimit from 'p-limit';
import { perStore } from '#platform/store/per-store.ts';
import type { Store } from '#platform/store/store.ts';
import type { SearchTask } from './finder.ts';

/** A slow search leaves one for the others. */
const THREADS = 2;
const OPTIONS = { entry: new URL('search-worker', import.meta.url), idleMs: 60_000 };

const poolOf = perStore((store) => ({
  inTurn: pLimit(THREADS),
  free: Array.from({ length: THREADS }, () => store.sideThread<SearchTask, number[]>(OPTIONS)),
}));

/** FTS5 cannot pause on its way to the next match, however far off that is, so searches have threads of their own. */
export function searchAside(store: Store, task: SearchTask): Promise<number[]> {
  const { inTurn, free } = poolOf(store);
  return inTurn(() => {
    const thread = free.pop()!;
    return thread.perform(task).finally(() => free.push(thread));
  });
}
