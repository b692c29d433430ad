import { lstat, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Schedule } from '#platform/jobs/job.ts';
import { UNFINISHED } from '#platform/store/backup-names.ts';
import { DAY_MS, HOUR_MS } from '#shared/units.ts';

/** Long enough that no command or resumed job still needs the file. */
const STALE_MS = DAY_MS;

async function removeStale(folder: string, isScratch: (name: string) => boolean): Promise<void> {
  for (const name of (await readdir(folder)).filter(isScratch)) {
    const path = join(folder, name);
    const changedAt = (await lstat(path).catch(() => undefined))?.mtimeMs ?? Infinity;
    if (Date.now() - changedAt > STALE_MS) await rm(path, { recursive: true, force: true });
  }
}

/** Clears away what a crash left half-written. */
export const sweepScratch: Schedule = {
  name: 'sweep scratch files',
  everyMs: HOUR_MS,
  async run({ folder }) {
    await removeStale(folder.temporary, () => true);
    await removeStale(folder.backups, (name) => name.startsWith('assay-') && name.endsWith(UNFINISHED));
  },
};
