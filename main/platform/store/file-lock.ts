import Sqlite from 'better-sqlite3';
import { hasSqliteCode } from './connection.ts';

/**
 * Takes the lock on a file and returns the function that lets it go, or undefined if it is held. The
 * system drops SQLite's lock when a process dies, so a crash leaves nothing stale.
 */
export function tryLock(file: string, patienceMs = 0): (() => void) | undefined {
  return holdBy('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE', file, patienceMs);
}

/** Any number may share a lock, and `tryLock` fails while one does. */
export function tryShareLock(file: string): (() => void) | undefined {
  return holdBy('BEGIN; SELECT count(*) FROM sqlite_schema', file, 0);
}

function holdBy(sql: string, file: string, patienceMs: number): (() => void) | undefined {
  const lock = new Sqlite(file, { timeout: patienceMs });
  try {
    lock.exec(sql);
    return () => lock.close();
  } catch (error) {
    lock.close();
    if (!hasSqliteCode(error, 'SQLITE_BUSY')) throw error;
    return undefined;
  }
}
