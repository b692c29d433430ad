import type { Schedule } from '#platform/jobs/job.ts';
import { perStore } from '#platform/store/per-store.ts';
import type { Store } from '#platform/store/store.ts';
import { newestCaseId, ROWID_ORIGIN } from './entries.ts';
import { catchUpIndex, rebuildIndex } from './indexing.ts';
import { indexCommand, mergeStep, STEP_PAGES } from './segments.ts';

/** An index this small is built again from the cases. */
const REBUILD_PAGES = 64;
/** The whole index is merged each time that it has grown by this much, so a case is rewritten a few times only. */
const GROWTH_BETWEEN_MERGES = 1.25;

const lastLook = perStore(() => ({ newest: 0 }));

/** A search seeks each word in every segment, so segments are merged while logging pauses. */
export const keepIndex: Schedule = {
  name: 'keep the search index',
  everyMs: 2000,
  async run({ store }, signal) {
    await catchUpIndex(store);
    const { newest } = lastLook(store);
    const isPaused = (): boolean => !signal.aborted && newestCaseId(store) === newest;
    const { tidied, merged } = store.get<{ tidied: number; merged: number }>(
      'SELECT tidied_through AS tidied, merged_through AS merged FROM search_progress',
    )!;
    if (isPaused() && newest > tidied) {
      if (newest > merged * GROWTH_BETWEEN_MERGES) await startWholeMerge(store);
      let isMerging = true;
      while (isMerging && isPaused()) isMerging = await mergeStep(store);
      if (!isMerging)
        await store.write(() => store.run('UPDATE search_progress SET tidied_through = ?', newest));
    }
    lastLook(store).newest = newestCaseId(store);
  },
};

async function startWholeMerge(store: Store): Promise<void> {
  await store.writeAside([
    'UPDATE search_progress SET merged_through = indexed_through',
    // An entry that cancels itself, to put a segment on the lowest level.
    `INSERT INTO search (rowid, text) VALUES (${ROWID_ORIGIN}, 'x')`,
    `INSERT INTO search (search, rowid, text) VALUES ('delete', ${ROWID_ORIGIN}, 'x')`,
    indexCommand('merge', -STEP_PAGES),
  ]);
}

/** Merges every segment of the index into one, in short writes. */
export async function mergeSearchIndex(store: Store, signal?: AbortSignal): Promise<void> {
  await startWholeMerge(store);
  while (await mergeStep(store)) signal?.throwIfAborted();
}

/**
 * Drops the words of deleted and revised cases from the index, in short writes. Until then they are
 * only marked, and no search finds them.
 *
 * FTS5 is only sure to drop the marks when it merges segments from several levels. The first pass
 * brings that about for the second, unless the index is so small that it never leaves the lowest.
 */
export async function rewriteSearchIndex(store: Store, signal?: AbortSignal): Promise<void> {
  await mergeSearchIndex(store, signal);
  await mergeSearchIndex(store, signal);
  if (!store.value(`SELECT 1 FROM search_data LIMIT 1 OFFSET ${REBUILD_PAGES}`)) await rebuildIndex(store);
}
