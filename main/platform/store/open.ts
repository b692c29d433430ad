import { Refusal } from '#shared/errors.ts';
import type { DataFolder } from '../data-folder.ts';
import { howToMakeRoom } from '../disk-space.ts';
import { type Connection, connect, explain } from './connection.ts';
import { tryLock } from './file-lock.ts';
import { migrate, type Migration, readFormat } from './migrate.ts';
import { Store, type StoreServices } from './store.ts';

const PATIENCE_MS = 1000;

/** `holdsFolder` says that this process has the server's lock. */
export function openStore(
  folder: DataFolder,
  migrations: readonly Migration[],
  services: StoreServices,
  holdsFolder = false,
): Store {
  let connection: Connection | undefined;
  let unlock: (() => void) | undefined;
  try {
    connection = connect(folder.database);
    if (!holdsFolder) unlock = lockToUpgrade(folder, connection, migrations.length);
    migrate(connection, migrations, folder.backups);
    return new Store(connection, services);
  } catch (error) {
    connection?.close();
    throw withWayOut(explain(error), folder);
  } finally {
    unlock?.();
  }
}

function withWayOut(error: unknown, folder: DataFolder): unknown {
  if (!(error instanceof Refusal) || error.status !== 507) return error;
  return new Refusal(507, `${error.message} ${howToMakeRoom(folder)}`);
}

function isOutdated(connection: Connection, newest: number): boolean {
  const format = readFormat(connection, newest);
  return format > 0 && format < newest;
}

/** An earlier release that is still serving would go on writing in its own format. */
function lockToUpgrade(folder: DataFolder, connection: Connection, newest: number): (() => void) | undefined {
  if (!isOutdated(connection, newest)) return undefined;
  const unlock = tryLock(folder.lock, PATIENCE_MS);
  // Whoever holds the lock may have just upgraded it.
  if (unlock || !isOutdated(connection, newest)) return unlock;
  throw new Refusal(
    409,
    `${folder.root} must be upgraded, but another Assay is using it. Stop that one if it is an earlier release, and try again.`,
  );
}
