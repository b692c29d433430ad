import type { Store } from './store.ts';
import type { Tx } from './tx.ts';

const GATHER_MS = 200;

/** Saves items a moment later and together, for work that must not wait for the disk each time. */
export class WriteBehind<Item> {
  readonly #store: Store;
  readonly #save: (tx: Tx, item: Item) => void;
  readonly #onError: (error: unknown) => void;
  #items: Item[] = [];
  #timer: NodeJS.Timeout | undefined;
  #saved: Promise<unknown> = Promise.resolve();

  constructor(store: Store, save: (tx: Tx, item: Item) => void, onError: (error: unknown) => void) {
    this.#store = store;
    this.#save = save;
    this.#onError = onError;
  }

  add(item: Item): void {
    this.#items.push(item);
    this.#timer ??= setTimeout(() => void this.flush(), GATHER_MS);
  }

  /** Resolves once everything added so far is saved, or has been reported to `onError`. */
  async flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const saving = this.#store.writeEach(this.#items.splice(0), this.#save).catch(this.#onError);
    await (this.#saved = this.#saved.then(() => saving));
  }
}
