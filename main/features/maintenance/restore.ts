import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { DATABASE_NAME, type DataFolder, openDataFolder } from '#platform/data-folder.ts';
import { backupName } from '#platform/store/backup-names.ts';
import type { Connection } from '#platform/store/connection.ts';
import { readFormat } from '#platform/store/migrate.ts';
import { MIGRATIONS } from '#schema/migrations/index.ts';
import { lockDataFolder } from '#platform/store/server-lock.ts';
import { snapshot } from '#platform/store/snapshot.ts';
import { messageOf, Refusal } from '#shared/errors.ts';
import { conditionOf, mediaHashes, transferFile } from './media-files.ts';

/** What a restore replaces. The previews are made from the media, and go with it. */
const REPLACED = [DATABASE_NAME, `${DATABASE_NAME}-wal`, `${DATABASE_NAME}-shm`, 'media', 'previews'];

export interface Restored {
  /** The backup that holds what was there before. */
  setAside: string | undefined;
  missingMedia: number;
}

/** Builds and checks the restored data in full, and only then swaps it for what is there. */
export async function restoreBackup(data: string, given: string, mayLackMedia = false): Promise<Restored> {
  const backup = basename(given) === DATABASE_NAME ? dirname(given) : given;
  if (!existsSync(join(backup, DATABASE_NAME))) {
    throw new Refusal(400, `${given} is not a backup, which is a folder that holds ${DATABASE_NAME}`);
  }
  const folder = openDataFolder(data);
  await using held = new AsyncDisposableStack();
  held.defer(lockOrExplain(folder));
  const draft = await mkdtemp(join(folder.temporary, 'restore-'));
  held.defer(() => rm(draft, { recursive: true, force: true }));

  await snapshot(join(backup, DATABASE_NAME), join(draft, DATABASE_NAME)).catch((error: unknown) => {
    throw new Refusal(400, `Nothing was restored, since the backup could not be copied: ${messageOf(error)}`);
  });
  const missingMedia = await complete(draft, backup, folder);
  if (missingMedia > 0 && !mayLackMedia) {
    throw new Refusal(
      409,
      `Nothing was restored, since ${missingMedia} of the backup's media files are missing or damaged. Add --skip-missing-media to go on without them.`,
    );
  }
  return { setAside: swapIn(draft, folder), missingMedia };
}

function lockOrExplain(folder: DataFolder): () => void {
  try {
    return lockDataFolder(folder);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(
      409,
      `Assay is running on ${folder.root}. Stop it first, or restore into another --data.`,
    );
  }
}

/** Readies the draft's database and gathers its media. Resolves to how many files are lacking. */
async function complete(draft: string, backup: string, folder: DataFolder): Promise<number> {
  const database = new Sqlite(join(draft, DATABASE_NAME));
  try {
    if (readFormat(database, MIGRATIONS.length, 'This backup') === 0) {
      throw new Refusal(400, `${backup} holds a database that is not Assay's`);
    }
    closeOldDoors(database, folder);
    const to = join(draft, 'media');
    await mkdir(to, { mode: 0o700 });
    const gather = async (from: string, sha256: string): Promise<boolean> =>
      (await conditionOf(from, sha256)) === 'whole' &&
      transferFile({ from, to, mayLink: from.startsWith(folder.root) }, sha256);
    let missing = 0;
    for (const sha256 of mediaHashes(database)) {
      if (!(await gather(folder.media, sha256)) && !(await gather(join(backup, 'media'), sha256))) missing++;
    }
    return missing;
  } finally {
    database.close();
  }
}

/** Going back in time must not reopen sharing, or let in a sign-in, link, key or person since shut out. */
function closeOldDoors(database: Connection, folder: DataFolder): void {
  database.exec("DELETE FROM sign_ins; DELETE FROM links; DELETE FROM settings WHERE name = 'sharing'");
  if (!existsSync(folder.database)) return;
  try {
    database.prepare('ATTACH ? AS later').run(folder.database);
    database.exec(`
      UPDATE main.api_keys SET revoked_at = since.revoked_at
      FROM later.api_keys since WHERE since.hash = main.api_keys.hash AND since.revoked_at IS NOT NULL;
      UPDATE main.people SET removed_at = since.removed_at, joined_at = NULL, password_hash = NULL, identity = NULL
      FROM later.people since WHERE since.email = main.people.email AND since.removed_at IS NOT NULL AND NOT main.people.is_owner;
      DELETE FROM main.members WHERE person_id IN (SELECT id FROM main.people WHERE removed_at IS NOT NULL);
      DETACH later`);
  } catch {
    // The database being replaced may be past reading, which is why it is being replaced.
  }
}

function swapIn(draft: string, folder: DataFolder): string | undefined {
  const hasAnything = existsSync(folder.database) || readdirSync(folder.media).length > 0;
  const aside = hasAnything ? join(folder.backups, backupName('before-restore')) : undefined;
  if (aside) mkdirSync(aside, { mode: 0o700 });
  for (const name of REPLACED.filter((candidate) => existsSync(join(folder.root, candidate)))) {
    if (aside) renameSync(join(folder.root, name), join(aside, name));
    else rmSync(join(folder.root, name), { recursive: true });
  }
  renameSync(join(draft, 'media'), folder.media);
  renameSync(join(draft, DATABASE_NAME), folder.database);
  return aside;
}
