import Sqlite from 'better-sqlite3';
import { hasSqliteCode } from './connection.ts';

/**
 * Takes the lock on a file and returns the function that lets it go, or undefined if it is held. The
 * system drops SQLite's lock when a process dies, so a crash leaves nothing stale.
 */
export function tryLock(file: string, patienceMs = 0): (() => void) | undefined {
  const lock = new Sqlite(file, { timeout: patienceMs });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => lock.close();
  } catch (error) {
    lock.close();
    if (!hasSqliteCode(error, 'SQLITE_BUSY')) throw error;
    return undefined;
  }
}
