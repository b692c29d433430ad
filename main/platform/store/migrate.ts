import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, Refusal } from '#shared/errors.ts';
import { DATABASE_NAME } from '../data-folder.ts';
import { backupName } from './backup-names.ts';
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
  const format = (): number => readFormat(connection, migrations.length);
  const before = format();
  if (before === migrations.length) return;
  if (before > 0) backUp(connection, join(backups, backupName('before-upgrade')));
  connection
    .transaction(() => {
      // Read again under the lock, since another process may have migrated meanwhile.
      for (const migration of migrations.slice(format())) {
        if (typeof migration === 'string') connection.exec(migration);
        else migration(connection);
      }
      connection.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
}

function backUp(connection: Connection, folder: string): void {
  try {
    mkdirSync(folder, { mode: 0o700 });
    connection.prepare('VACUUM INTO ?').run(join(folder, DATABASE_NAME));
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw new Refusal(507, `The data folder was not upgraded, since its backup failed: ${messageOf(error)}`);
  }
}
