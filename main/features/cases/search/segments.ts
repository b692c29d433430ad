import { perStore } from '#platform/store/per-store.ts';
import type { Store } from '#platform/store/store.ts';

export const STEP_PAGES = 512;
/** While cases pour in, this many segments are merged at once, so that each entry is rewritten less often. */
export const BUSY_FAN_IN = 8;

export const indexCommand = (name: string, value: number): string =>
  `INSERT INTO search (search, rank) VALUES ('${name}', ${value})`;

/** Statements that write up to this many pages of a merge, if that many segments are of like size. */
export const mergeCommands = (fanIn: number, pages: number): string[] => [
  indexCommand('usermerge', fanIn),
  indexCommand('merge', pages),
];

/**
 * Merges a little, and resolves to whether there was anything to merge. FTS5 cannot pause within a
 * word's entries, and a common word has megabytes of them, so this runs on another thread.
 */
export async function mergeStep(store: Store, fanIn = 2): Promise<boolean> {
  return (await store.writeAside(mergeCommands(fanIn, STEP_PAGES))) >= 2;
}

const merging = perStore(() => ({ newSegments: 0, isRunning: false }));

/** For each segment that the core's own thread adds: has segments merged as they pile up. */
export function noteSegment(store: Store): void {
  const state = merging(store);
  if (++state.newSegments < BUSY_FAN_IN || state.isRunning) return;
  state.isRunning = true;
  async function keepUp(): Promise<void> {
    do state.newSegments = 0;
    while (await mergeStep(store, BUSY_FAN_IN));
  }
  // The next pause in logging takes the same step, and reports any fault.
  void keepUp()
    .catch(() => {})
    .then(() => (state.isRunning = false));
}
