import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { DATABASE_NAME, type DataFolder } from '#platform/data-folder.ts';
import { backupName, UNFINISHED } from '#platform/store/backup-names.ts';
import { hasSqliteCode } from '#platform/store/connection.ts';
import { Refusal } from '#shared/errors.ts';
import { copyDurably, hashesOnDisk, mediaPath, transferFile } from './media-files.ts';

const LOG_NAME = `${DATABASE_NAME}-wal`;

/**
 * Replaces the folder's data with a draft, and resolves to the backup of what was there. Until one
 * rename the folder only gains files, so a crash at any point leaves the old data or the new, whole.
 */
export async function swapIn(
  draft: string,
  media: Set<string>,
  folder: DataFolder,
): Promise<string | undefined> {
  const beforeRestore = existsSync(folder.database) ? await backUpCurrent(folder) : undefined;
  const drafted = join(draft, 'media');
  for (const sha256 of await hashesOnDisk(drafted)) {
    const target = mediaPath(folder.media, sha256);
    await mkdir(dirname(target), { recursive: true, mode: 0o700 });
    await rename(mediaPath(drafted, sha256), target);
  }
  // Only a damaged database still has a log, which must not be played into the new one.
  for (const name of [LOG_NAME, `${DATABASE_NAME}-shm`]) await rm(join(folder.root, name), { force: true });

  await rename(join(draft, DATABASE_NAME), folder.database);

  if (beforeRestore) await removeMediaExcept(media, folder);
  return beforeRestore;
}

async function backUpCurrent(folder: DataFolder): Promise<string> {
  foldLogIntoDatabase(folder);
  const path = join(folder.backups, backupName('before-restore'));
  const draft = path + UNFINISHED;
  const transfer = { from: folder.media, to: join(draft, 'media'), mayLink: true };
  await mkdir(transfer.to, { recursive: true, mode: 0o700 });
  try {
    // Copied as files, since the database may be past reading.
    for (const name of [DATABASE_NAME, LOG_NAME]) {
      if (existsSync(join(folder.root, name))) await copyDurably(join(folder.root, name), join(draft, name));
    }
    for (const sha256 of await hashesOnDisk(folder.media)) await transferFile(transfer, sha256);
    await rename(draft, path);
    return path;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

function foldLogIntoDatabase(folder: DataFolder): void {
  const database = new Sqlite(folder.database, { timeout: 0 });
  try {
    database.pragma('journal_mode = DELETE');
  } catch (error) {
    if (hasSqliteCode(error, 'SQLITE_BUSY')) {
      throw new Refusal(409, `Nothing was restored, since another program has ${folder.database} open.`);
    }
    if (!hasSqliteCode(error, 'SQLITE_CORRUPT') && !hasSqliteCode(error, 'SQLITE_NOTADB')) throw error;
  } finally {
    database.close();
  }
}

async function removeMediaExcept(kept: Set<string>, folder: DataFolder): Promise<void> {
  for (const sha256 of await hashesOnDisk(folder.media)) {
    if (!kept.has(sha256)) await rm(mediaPath(folder.media, sha256));
  }
  await rm(join(folder.root, 'previews'), { recursive: true, force: true });
}
