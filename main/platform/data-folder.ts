import { chmodSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { Refusal } from '#shared/errors.ts';

export const DATABASE_NAME = 'assay.db';
const LOCK_NAME = 'assay.lock';
const NESTED_NAME = 'assay-data';
/** What systems leave in a folder that its user thinks of as empty. */
const LITTER = new Set(['.DS_Store', 'Thumbs.db', 'desktop.ini', 'lost+found']);
const PROBLEMS: Record<string, string> = { ENOTDIR: 'it is not a folder', ENOSPC: 'its disk is full' };

export interface DataFolder {
  root: string;
  database: string;
  secretKey: string;
  /** Held by the one server. */
  lock: string;
  /** Shared by every server and command that has the folder open. */
  openLock: string;
  media: string;
  backups: string;
  logs: string;
  /** Scratch files. On the same disk as the rest, so that they can be renamed into place. */
  temporary: string;
}

export function dataFolderPath(chosen?: string): string {
  return resolve(chosen || process.env.ASSAY_DATA || envPaths('assay', { suffix: '' }).data);
}

/** A folder that holds other files is left as it is, and Assay keeps to one of its own inside it. */
function ownRoot(chosen: string): string {
  const names = existsSync(chosen) ? readdirSync(chosen) : [];
  const isOurs = names.includes(LOCK_NAME) || names.every((name) => LITTER.has(name));
  return isOurs ? chosen : ownRoot(join(chosen, NESTED_NAME));
}

/** Where the folder's parts are, or would be. */
export function locateDataFolder(chosen: string): DataFolder {
  const root = ownRoot(chosen);
  return {
    root,
    database: join(root, DATABASE_NAME),
    secretKey: join(root, 'secret.key'),
    lock: join(root, LOCK_NAME),
    openLock: join(root, 'open.lock'),
    media: join(root, 'media'),
    backups: join(root, 'backups'),
    logs: join(root, 'logs'),
    temporary: join(root, 'tmp'),
  };
}

export function hasData(chosen: string): boolean {
  return existsSync(locateDataFolder(chosen).database);
}

/** Creates the folder if needed, readable only by its user. */
export function openDataFolder(chosen: string): DataFolder {
  try {
    const folder = locateDataFolder(chosen);
    create(folder);
    return folder;
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    const problem = PROBLEMS[code] ?? `this user cannot write there (${code})`;
    throw new Refusal(409, `${chosen} cannot be the data folder, since ${problem}`);
  }
}

function create({ root, lock, openLock, media, backups, logs, temporary }: DataFolder): void {
  mkdirSync(root, { recursive: true, mode: 0o700 });
  chmodSync(root, 0o700);
  // The lock comes first, since it marks the folder as ours. Opening one that exists would drop it.
  for (const file of [lock, openLock]) {
    if (!existsSync(file)) writeFileSync(file, '', { flag: 'a', mode: 0o600 });
  }
  for (const path of [media, backups, logs, temporary]) mkdirSync(path, { recursive: true, mode: 0o700 });
}
