import { Refusal } from '#shared/errors.ts';
import type { DataFolder } from '../data-folder.ts';
import { tryLock, tryShareLock } from './file-lock.ts';
import { setting } from './settings.ts';

/** A server that was just told to stop gets a moment to finish. */
const PATIENCE_MS = 1000;

/** Where the last server on this folder listened. */
export const serverUrl = setting('server url', '');

/** Claims the folder for one server, and returns the function that lets it go. */
export function lockDataFolder(folder: DataFolder): () => void {
  const release = tryLock(folder.lock, PATIENCE_MS);
  if (release) return release;
  throw new Refusal(409, `Assay is already running on ${folder.root}. Use that one, or stop it first.`);
}

/** Keeps a restore away, until the returned function is called. */
export function holdFolderOpen(folder: DataFolder): () => void {
  const release = tryShareLock(folder.openLock);
  if (release) return release;
  throw new Refusal(409, `A backup is being restored into ${folder.root}. Try again when that is done.`);
}

/** Claims the folder from every server and command. */
export function lockToReplace(folder: DataFolder): Disposable {
  using locks = new DisposableStack();
  // The server's own lock too, since that is all that an earlier release holds.
  for (const file of [folder.openLock, folder.lock]) {
    const release = tryLock(file, PATIENCE_MS);
    if (!release) {
      throw new Refusal(
        409,
        `Assay or one of its commands is running on ${folder.root}. Stop it first, or restore into another --data.`,
      );
    }
    locks.defer(release);
  }
  return locks.move();
}

export function isServed(folder: DataFolder): boolean {
  const release = tryLock(folder.lock);
  release?.();
  return !release;
}
