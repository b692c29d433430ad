import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from '#platform/jobs/job.ts';
import type { Store } from '#platform/store/store.ts';

/** Fewer commits are faster, and the first label to arrive waits no longer than this. */
const SLICE_ALONE_MS = 40;
const PAUSE_MS = 2;
const COMPANY_MS = 60_000;

/**
 * Long work in short writes. A command that wrote without a break would never let the server have
 * the lock, so it pauses after each write, and shortens them once another process is writing too.
 */
export class Pace {
  readonly #store: Store;
  readonly #signal: AbortSignal;
  readonly #isCommand: boolean;
  #foreignWrites: number;
  #companyAt = -Infinity;

  constructor(store: Store, { id, signal }: Pick<Job<unknown>, 'id' | 'signal'>) {
    this.#store = store;
    this.#signal = signal;
    this.#isCommand = store.value('SELECT command_id FROM jobs WHERE id = ?', id) !== null;
    this.#foreignWrites = store.foreignWrites();
  }

  /** `work` should stop as soon as `hasTime` turns false. */
  async write(work: (hasTime: () => boolean) => void): Promise<void> {
    this.#signal.throwIfAborted();
    await this.#slice(work);
  }

  /** For what must not be left half done, so cancelling does not stop it. Each write ends with `noteProgress`. */
  async writeAll<Item>(
    items: readonly Item[],
    work: (item: Item) => void,
    noteProgress?: () => void,
  ): Promise<void> {
    for (let next = 0; next < items.length;) {
      await this.#slice((hasTime) => {
        do work(items[next++]!);
        while (next < items.length && hasTime());
        noteProgress?.();
      });
    }
  }

  async #slice(work: (hasTime: () => boolean) => void): Promise<void> {
    await this.#store.write(
      () => {
        const deadline =
          this.#isCommand && this.#isAlone() ? performance.now() + SLICE_ALONE_MS : performance.now() + 4;
        work(() => performance.now() < deadline);
      },
      { priority: 'low' },
    );
    if (this.#isCommand) await sleep(PAUSE_MS);
  }

  #isAlone(): boolean {
    const foreignWrites = this.#store.foreignWrites();
    if (foreignWrites !== this.#foreignWrites) this.#companyAt = performance.now();
    this.#foreignWrites = foreignWrites;
    return performance.now() - this.#companyAt > COMPANY_MS;
  }
}
