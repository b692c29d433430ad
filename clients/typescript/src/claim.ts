import { rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from './types.ts';

export const CLAIM_MS = 5000;

/**
 * The turn to send a spool's oldest batches. Processes take turns so that cases stay in order.
 * A claim that is not renewed lapses, since its holder may be dead. If it was only slow, some cases
 * are sent twice, which changes nothing.
 */
export class Claim {
  readonly #path: string;

  constructor(folder: string) {
    this.#path = join(folder, 'sending.claim');
  }

  take(): boolean {
    if (this.#write('wx')) return true;
    const held = statSync(this.#path, { throwIfNoEntry: false });
    const hasLapsed = held !== undefined && Math.abs(Date.now() - held.mtimeMs) > CLAIM_MS;
    if (hasLapsed) this.renew();
    return hasLapsed;
  }

  renew(): void {
    this.#write('w');
  }

  release(): void {
    rmSync(this.#path, { force: true });
  }

  #write(flag: 'w' | 'wx'): boolean {
    try {
      writeFileSync(this.#path, '', { flag });
      return true;
    } catch (problem) {
      // A full disk must not stop the sending that would make room.
      return codeOf(problem) !== 'EEXIST';
    }
  }
}
