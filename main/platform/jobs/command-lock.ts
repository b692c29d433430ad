import { randomInt } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { DataFolder } from '../data-folder.ts';
import { tryLock } from '../store/file-lock.ts';

/** Held by a command while it runs jobs. A process id would not do, since ids are given out again. */
export interface CommandLock {
  id: number;
  release(): void;
}

function lockAs(folder: DataFolder, id: number): CommandLock | undefined {
  const file = join(folder.root, `command-${id}.lock`);
  const unlock = tryLock(file);
  if (!unlock) return undefined;
  return {
    id,
    release() {
      unlock();
      rmSync(file, { force: true });
    },
  };
}

export function newCommandLock(folder: DataFolder): CommandLock {
  return lockAs(folder, randomInt(2 ** 47))!;
}

export function isCommandRunning(folder: DataFolder, id: number): boolean {
  const lock = lockAs(folder, id);
  lock?.release();
  return !lock;
}
