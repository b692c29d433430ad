import { perStore } from '#platform/store/per-store.ts';
import type { Store } from '#platform/store/store.ts';
import {
  addEntry,
  currentText,
  indexBatch,
  indexedThrough,
  newestCaseId,
  ROWID_ORIGIN,
  weightOf,
} from './entries.ts';
import type { IndexTask } from './index-worker.ts';
import { noteSegment } from './segments.ts';

// FTS5 writes a segment at every savepoint, so new cases are indexed together.
const BATCH_ASIDE = 250_000;
/** For the few that are left when logging pauses or someone searches. It takes about 3 ms. */
const BATCH_HERE = 60_000;
/** Enough to be worth starting the thread for, as after an upgrade. */
const FAR_BEHIND_CASES = 1000;
const THREAD = { entry: new URL('index-worker', import.meta.url), idleMs: 3000 };

const stateOf = perStore((store) => ({ backlog: 0, thread: store.sideThread<IndexTask, void>(THREAD) }));

const indexAside = (store: Store, task: IndexTask): Promise<void> =>
  store.writeOn(stateOf(store).thread, task);

/** In one write, since a search that has caught up may read the index at any moment. */
export const rebuildIndex = (store: Store): Promise<void> => indexAside(store, 'rebuild');

/** Inside the write that adds a case: has the backlog indexed on another thread, once it makes a batch. */
export function indexSoon(store: Store, characters: number): void {
  const state = stateOf(store);
  state.backlog += weightOf(characters);
  if (state.backlog < BATCH_ASIDE) return;
  // The next catching up takes the same cases, and reports any fault.
  indexAside(store, state.backlog).catch(() => {});
  state.backlog = 0;
}

/** Resolves once every case logged so far can be found. */
export async function catchUpIndex(store: Store): Promise<void> {
  const newest = newestCaseId(store);
  const behind = (): number => Math.min(newest, newestCaseId(store)) - indexedThrough(store);
  while (behind() > FAR_BEHIND_CASES) await indexAside(store, BATCH_ASIDE);
  while (behind() > 0) if (await store.write(() => indexBatch(store, BATCH_HERE))) noteSegment(store);
}

/** Inside a write: takes cases out of the index, before they are deleted or revised. */
export function unindexCases(store: Store, caseIds: readonly number[]): void {
  const through = indexedThrough(store);
  const indexed = caseIds.filter((id) => id <= through);
  if (indexed.length === 0) return;
  // By rising row id, as in `indexBatch`.
  for (const id of indexed.sort((a, b) => b - a)) {
    store.run(
      "INSERT INTO search (search, rowid, text) VALUES ('delete', ?, ?)",
      ROWID_ORIGIN - id,
      currentText(store, id),
    );
  }
  noteSegment(store);
}

/** Inside a write: keeps the index true while `revise` changes a case's content. */
export function reindexing<Result>(store: Store, caseId: number, revise: () => Result): Result {
  unindexCases(store, [caseId]);
  const result = revise();
  if (caseId <= indexedThrough(store)) addEntry(store, caseId, currentText(store, caseId));
  return result;
}
