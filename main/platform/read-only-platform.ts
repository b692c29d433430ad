import { existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf, Refusal } from '#shared/errors.ts';
import { DATABASE_NAME } from './data-folder.ts';
import { freeBytes } from './disk-space.ts';
import { assemblePlatform, type Platform } from './platform.ts';
import { connect, type Connection } from './store/connection.ts';
import { applyMigrations, type Migration } from './store/migrate.ts';
import type { FolderAsItIs } from './store/read-only.ts';
import { snapshot } from './store/snapshot.ts';
import { Store } from './store/store.ts';

/** An upgrade needs room for the copy, for its log and for the tables that it rebuilds. */
const COPIES_TO_UPGRADE = 3;

/** Every service, over a folder that it does not change. A scratch copy is upgraded, and may be written to. */
export async function openReadOnlyPlatform(
  source: FolderAsItIs,
  migrations: readonly Migration[],
  { throughCopy }: { throughCopy: boolean },
): Promise<Platform> {
  using held = new DisposableStack();
  let { connection } = source.store;
  if (throughCopy) {
    const scratch = mkdtempSync(join(placeForCopy(source), 'assay-'));
    held.defer(() => rmSync(scratch, { recursive: true, force: true }));
    connection = await upgradedCopy(connection, join(scratch, DATABASE_NAME), migrations);
  }
  return assemblePlatform(source.folder, {}, held, (services) => new Store(connection, services));
}

/** In the data folder if it fits, where it is private and is swept away even after a crash. */
function placeForCopy({ folder, isDiskFull }: FolderAsItIs): string {
  const fits = freeBytes(folder.root) > COPIES_TO_UPGRADE * statSync(folder.database).size;
  return fits && !isDiskFull && existsSync(folder.temporary) ? folder.temporary : tmpdir();
}

async function upgradedCopy(
  source: Connection,
  to: string,
  migrations: readonly Migration[],
): Promise<Connection> {
  await snapshot(source.name, to).catch((error: unknown) => {
    throw new Refusal(
      507,
      `This needs a copy of the database, which could not be made at ${to}: ${messageOf(error)}. Set TMPDIR to a folder with room.`,
    );
  });
  const copy = connect(to);
  applyMigrations(copy, migrations);
  return copy;
}
