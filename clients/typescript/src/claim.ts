import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { codeOf } from './types.ts';

export const CLAIM_MS = 5000;

/**
 * The turn to send a spool's oldest batches. Processes take turns so that cases stay in order.
 * A claim lapses when its holder dies or stops renewing it. If the holder was only slow, some cases
 * are sent twice, which changes nothing.
 */
export class Claim {
  readonly #path: string;

  constructor(folder: string) {
    this.#path = join(folder, 'sending.claim');
  }

  take(): boolean {
    if (this.#write('wx')) return true;
    return this.#hasLapsed() && this.#write('w');
  }

  renew(): void {
    this.#write('w');
  }

  release(): void {
    rmSync(this.#path, { force: true });
  }

  #write(flag: 'w' | 'wx'): boolean {
    try {
      writeFileSync(this.#path, `${process.pid}@${hostname()}`, { flag });
      return true;
    } catch (problem) {
      // A full disk must not stop the sending that would make room.
      return codeOf(problem) !== 'EEXIST';
    }
  }

  #hasLapsed(): boolean {
    try {
      const isOld = Math.abs(Date.now() - statSync(this.#path).mtimeMs) > CLAIM_MS;
      return isOld || isDead(readFileSync(this.#path, 'utf8'));
    } catch {
      // It has just been released.
      return false;
    }
  }
}

/** This can be told only of a process on this machine. */
function isDead(holder: string): boolean {
  const [pid, host] = holder.split('@');
  if (host !== hostname()) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (problem) {
    return codeOf(problem) === 'ESRCH';
  }
}
