import { Refusal } from '#shared/errors.ts';
import type { DataFolder } from '../data-folder.ts';
import { type Connection, connect, explain } from './connection.ts';
import { migrate, type Migration, readFormat } from './migrate.ts';
import { lockDataFolder } from './server-lock.ts';
import { Store, type StoreServices } from './store.ts';

/** `holdsFolder` says that this process has the server's lock. */
export function openStore(
  folder: DataFolder,
  migrations: readonly Migration[],
  services: StoreServices,
  holdsFolder = false,
): Store {
  const connection = connect(folder.database);
  let release: (() => void) | undefined;
  try {
    if (!holdsFolder && isOutdated(connection, migrations.length))
      release = lockToUpgrade(folder, connection, migrations.length);
    migrate(connection, migrations, folder.backups);
  } catch (error) {
    connection.close();
    throw explain(error);
  } finally {
    release?.();
  }
  return new Store(connection, services);
}

function isOutdated(connection: Connection, newest: number): boolean {
  const format = readFormat(connection, newest);
  return format > 0 && format < newest;
}

/** An earlier release that is still serving would go on writing in its own format. */
function lockToUpgrade(folder: DataFolder, connection: Connection, newest: number): (() => void) | undefined {
  try {
    return lockDataFolder(folder);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!isOutdated(connection, newest)) return undefined;
    throw new Refusal(
      409,
      `${folder.root} must be upgraded, but another Assay is using it. Stop that one if it is an earlier release, and try again.`,
    );
  }
}
