import { Refusal } from '#shared/errors.ts';
import type { DataFolder } from '../data-folder.ts';
import { tryLock } from './file-lock.ts';
import { setting } from './settings.ts';
import type { Store } from './store.ts';

/** A server that was just told to stop gets a moment to finish. */
const PATIENCE_MS = 1000;

const serverUrl = setting('server url', '');

/** Claims the folder for one server, and returns the function that lets it go. */
export function lockDataFolder(folder: DataFolder, patienceMs = PATIENCE_MS): () => void {
  const release = tryLock(folder.lock, patienceMs);
  if (release) return release;
  throw new Refusal(409, `Assay is already running on ${folder.root}. Use that one, or stop it first.`);
}

export function recordServerUrl(store: Store, url: string): Promise<void> {
  return store.write((tx) => serverUrl.save(tx, url));
}

/** For a command: where the server on this folder listens, if one is running. */
export function runningServerUrl(folder: DataFolder, store: Store): string | undefined {
  try {
    lockDataFolder(folder, 0)();
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return serverUrl.read(store);
  }
}
