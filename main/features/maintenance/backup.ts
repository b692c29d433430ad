import { mkdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { DATABASE_NAME, type DataFolder } from '#platform/data-folder.ts';
import { freeBytes } from '#platform/disk-space.ts';
import { backupName, UNFINISHED } from '#platform/store/backup-names.ts';
import type { Reader } from '#platform/store/reader.ts';
import { snapshot } from '#platform/store/snapshot.ts';
import type { BackupKind } from '#shared/contracts/workstation/maintenance.ts';
import { Refusal } from '#shared/errors.ts';
import { MB } from '#shared/units.ts';
import { mediaHashes, mediaPath, type Transfer, transferFile } from './media-files.ts';

/** A backup never takes the last of the disk from new labels. */
const SPARE_BYTES = 100 * MB;
/** An upload is recorded a moment before its file is in place. */
const UPLOAD_GRACE_MS = 1000;

export interface Backup {
  path: string;
  /** How many files the database names that the media folder has lost. */
  missingMedia: number;
}

/**
 * Writes a folder with the database as of one moment and the media that it names, and nothing
 * else. It gets its name only once it is whole.
 */
export async function makeBackup(
  { folder, store }: { folder: DataFolder; store: Reader },
  kind: BackupKind,
  { into = folder.backups, signal }: { into?: string; signal?: AbortSignal } = {},
): Promise<Backup> {
  const path = join(into, backupName(kind));
  const draft = path + UNFINISHED;
  const transfer = { from: folder.media, to: join(draft, 'media'), mayLink: into === folder.backups };
  await mkdir(transfer.to, { recursive: true, mode: 0o700 });
  try {
    await checkRoom(folder, into);
    // Taken first, since a case that is deleted during the copy takes its files with it.
    const taken = new Set<string>();
    for (const sha256 of mediaHashes(store.connection)) {
      signal?.throwIfAborted();
      if (await transferFile(transfer, sha256)) taken.add(sha256);
    }
    await snapshot(store.connection.name, join(draft, DATABASE_NAME), signal);
    const missingMedia = await matchMedia(join(draft, DATABASE_NAME), transfer, taken);
    await rename(draft, path);
    return { path, missingMedia };
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

async function checkRoom(folder: DataFolder, into: string): Promise<void> {
  const needed = (await stat(folder.database)).size + SPARE_BYTES;
  if (freeBytes(into) > needed) return;
  throw new Refusal(
    507,
    `The disk is too full for a backup, which needs ${Math.ceil(needed / MB)} MB free in ${into}`,
  );
}

/** Leaves the backup with just the files that its database names, and counts those not to be had. */
async function matchMedia(database: string, transfer: Transfer, taken: Set<string>): Promise<number> {
  const copy = new Sqlite(database, { readonly: true });
  const late: string[] = [];
  try {
    for (const sha256 of mediaHashes(copy)) {
      const isInBackup = taken.delete(sha256) || (await transferFile(transfer, sha256));
      if (!isInBackup) late.push(sha256);
    }
  } finally {
    copy.close();
  }
  for (const unnamed of taken) await rm(mediaPath(transfer.to, unnamed));
  if (late.length > 0) await sleep(UPLOAD_GRACE_MS);
  let missing = 0;
  for (const sha256 of late) if (!(await transferFile(transfer, sha256))) missing++;
  return missing;
}
