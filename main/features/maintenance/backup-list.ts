import { open, readdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { DATABASE_NAME, type DataFolder } from '#platform/data-folder.ts';
import { parseBackupName, UNFINISHED } from '#platform/store/backup-names.ts';
import type { BackupView } from '#shared/contracts/workstation/maintenance.ts';

/** Where SQLite's header keeps what says how long the file should be. */
const HEADER = { mark: 'SQLite format 3', bytes: 100, pageSizeAt: 16, pageCountAt: 28 };

/** A copy of a backup may have been interrupted, and earlier releases named some before they were whole. */
async function hasAllItsPages(database: string, bytes: number): Promise<boolean> {
  if (bytes < HEADER.bytes) return false;
  await using file = await open(database);
  const { buffer: header } = await file.read(Buffer.alloc(HEADER.bytes));
  const expected = header.readUInt16BE(HEADER.pageSizeAt) * header.readUInt32BE(HEADER.pageCountAt);
  return header.toString('latin1').startsWith(HEADER.mark) && bytes >= expected;
}

/** Newest first. Whatever else lies in the folder is not ours. */
export async function backupsIn(folder: DataFolder): Promise<BackupView[]> {
  const backups: BackupView[] = [];
  const names = await readdir(folder.backups).catch((): string[] => []);
  for (const name of names.sort().reverse()) {
    const named = parseBackupName(name);
    if (!named) continue;
    const path = join(folder.backups, name);
    const database = join(path, DATABASE_NAME);
    const databaseBytes = (await stat(database).catch(() => undefined))?.size ?? 0;
    backups.push({
      name,
      path,
      ...named,
      databaseBytes,
      isWhole: await hasAllItsPages(database, databaseBytes),
    });
  }
  return backups;
}

export async function wholeBackupsIn(folder: DataFolder): Promise<BackupView[]> {
  return (await backupsIn(folder)).filter((backup) => backup.isWhole);
}

export async function removeBackup({ path }: BackupView): Promise<void> {
  // Renamed first, so that half a backup is never taken for a whole one.
  await rename(path, path + UNFINISHED);
  await rm(path + UNFINISHED, { recursive: true, force: true });
}
