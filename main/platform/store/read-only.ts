import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import Sqlite from 'better-sqlite3';
import type { DataFolder } from '../data-folder.ts';
import { type Connection, explain, hasSqliteCode } from './connection.ts';
import { holdFolderOpen } from './folder-locks.ts';
import { readFormat } from './migrate.ts';
import { Reader } from './reader.ts';

/** A data folder as it is, in whatever format. Reading it needs no room on the disk. */
export interface FolderAsItIs extends Disposable {
  folder: DataFolder;
  format: number;
  store: Reader;
  isDiskFull: boolean;
}

export function readFolder(folder: DataFolder, newestFormat: number): FolderAsItIs {
  using opening = new DisposableStack();
  // A folder from an earlier release has no such file, and is not given one.
  if (existsSync(folder.openLock)) opening.defer(holdFolderOpen(folder));
  if (!existsSync(`${folder.database}-wal`)) opening.defer(() => removeEmptyLog(folder.database));
  const connection = connectToRead(folder.database);
  opening.defer(() => connection.close());
  const format = readFormat(connection, newestFormat);
  const opened = opening.move();
  return {
    folder,
    format,
    store: new Reader(connection),
    isDiskFull: connection.name !== folder.database,
    [Symbol.dispose]: () => opened.dispose(),
  };
}

function connectToRead(file: string): Connection {
  try {
    return connectAndRead(file, { readonly: true });
  } catch (error) {
    if (!hasSqliteCode(error, 'SQLITE_IOERR_SHM')) throw explain(error);
    // There is no room for the log's index, so this has SQLite keep it in memory.
    return connectAndRead(`${pathToFileURL(file).href}?readonly_shm=1`, { readonly: true });
  }
}

/** SQLite opens the log at the first read, and only then meets most faults. */
function connectAndRead(name: string, options: Sqlite.Options): Connection {
  const connection = new Sqlite(name, { ...options, timeout: 10_000 });
  try {
    connection.pragma('user_version');
    return connection;
  } catch (error) {
    connection.close();
    throw error;
  }
}

/** A reader makes the log's files, but only a connection that may write clears them away. */
function removeEmptyLog(file: string): void {
  try {
    connectAndRead(file, { fileMustExist: true }).close();
  } catch {
    // They hold nothing, and the next start takes them over.
  }
}
