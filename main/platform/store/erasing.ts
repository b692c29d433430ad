import { setting } from './settings.ts';
import type { Tx } from './tx.ts';

/** How many deletions there have been, and how many each step has dealt with. Kept across restarts. */
export interface ErasingProgress {
  deleted: number;
  swept: number;
  compacted: number;
  isLogStale: boolean;
}

export const erasingProgress = setting<ErasingProgress>('erasing', {
  deleted: 0,
  swept: 0,
  compacted: 0,
  isLogStale: false,
});

/** For a write that deletes content: has the server erase its remains from the disk. */
export function markForErasing(tx: Tx): void {
  const counts = erasingProgress.read(tx);
  erasingProgress.save(tx, { ...counts, deleted: counts.deleted + 1 });
}
