import { existsSync, writeFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { Refusal } from '#shared/errors.ts';

export type Connection = Sqlite.Database;

export function connect(file: string): Connection {
  // SQLite gives its other files the mode of this one.
  if (!existsSync(file)) writeFileSync(file, '', { flag: 'a', mode: 0o600 });
  const connection = new Sqlite(file, { timeout: 10_000 });
  try {
    connection.pragma('journal_mode = WAL');
  } catch (error) {
    connection.close();
    throw explain(error);
  }
  connection.pragma('synchronous = FULL');
  connection.pragma('foreign_keys = ON');
  // Deleted content is overwritten, not left in free pages.
  connection.pragma('secure_delete = ON');
  // Savepoints journal the pages that they touch, which must not cost a file each.
  connection.pragma('temp_store = MEMORY');
  connection.pragma(`journal_size_limit = ${64 * 1024 * 1024}`);
  return connection;
}

/** Turns a fault that the user can mend into a Refusal that says how. */
export function explain(error: unknown): unknown {
  const { code } = (error ?? {}) as NodeJS.ErrnoException;
  if (code === 'SQLITE_FULL' || code === 'ENOSPC' || code === 'EDQUOT' || code === 'EFBIG') {
    return new Refusal(507, 'The disk is full, so nothing was saved. Free some space and try again.');
  }
  // How SQLite reports a quota, or a full disk under its shared memory.
  if (code === 'SQLITE_IOERR_WRITE' || code === 'SQLITE_IOERR_SHMSIZE') {
    return new Refusal(
      507,
      'The disk is full or failing, so nothing was saved. Free some space and try again.',
    );
  }
  if (hasSqliteCode(error, 'SQLITE_BUSY')) {
    return new Refusal(503, 'Another program is holding the database, so nothing was saved. Try again.', {
      retryAfterSeconds: 5,
    });
  }
  if (hasSqliteCode(error, 'SQLITE_CORRUPT') || code === 'SQLITE_NOTADB') {
    return new Refusal(
      500,
      'The database is damaged. Stop Assay, and go back to a backup with `assay restore`.',
    );
  }
  return error;
}

export function hasSqliteCode(error: unknown, prefix: string): boolean {
  return error instanceof Sqlite.SqliteError && error.code.startsWith(prefix);
}
