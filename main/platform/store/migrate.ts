import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, Refusal } from '#shared/errors.ts';
import { DATABASE_NAME } from '../data-folder.ts';
import { backupName, UNFINISHED } from './backup-names.ts';
import type { Connection } from './connection.ts';

export type Migration = string | ((connection: Connection) => void);

/** The format of a database, which is refused if it is newer than `newest`. */
export function readFormat(connection: Connection, newest: number, what = 'This data folder'): number {
  const format = connection.pragma('user_version', { simple: true }) as number;
  if (format <= newest) return format;
  throw new Refusal(
    409,
    `${what} was written by a newer Assay (format ${format}; this one reads up to ${newest}). Upgrade Assay to open it.`,
  );
}

/** Brings the database to the newest format, all or nothing, after copying it to `backups`. */
export function migrate(connection: Connection, migrations: readonly Migration[], backups: string): void {
  const format = readFormat(connection, migrations.length);
  if (format === migrations.length) return;
  if (format > 0) backUp(connection, join(backups, backupName('before-upgrade')));
  applyMigrations(connection, migrations);
}

export function applyMigrations(connection: Connection, migrations: readonly Migration[]): void {
  connection
    .transaction(() => {
      // Read under the lock, since another process may have migrated meanwhile.
      const format = readFormat(connection, migrations.length);
      for (const migration of migrations.slice(format)) {
        if (typeof migration === 'string') connection.exec(migration);
        else migration(connection);
      }
      connection.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
}

function backUp(connection: Connection, folder: string): void {
  const draft = folder + UNFINISHED;
  try {
    mkdirSync(draft, { mode: 0o700 });
    // This syncs the copy, as the connection's `synchronous` setting asks.
    connection.prepare('VACUUM INTO ?').run(join(draft, DATABASE_NAME));
    renameSync(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    throw new Refusal(507, `The data folder was not upgraded, since its backup failed: ${messageOf(error)}.`);
  }
}
