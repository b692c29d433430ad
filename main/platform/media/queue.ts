import type { Store } from '../store/store.ts';
import type { Fetcher } from './fetcher.ts';
import type { Link } from './links.ts';

const AT_ONCE = 6;
/** Places that only the cases next to review may take, so that a slow backlog never holds them up. */
const KEPT_FOR_NEXT = 2;
const MOST_NEXT = 200;

const LINK = 'SELECT project_id AS projectId, revision_id AS revisionId, url FROM media_links';

/** Works through the links that are due, those next to review first. The rows are the queue. */
export class FetchQueue {
  readonly #store: Store;
  readonly #fetcher: Fetcher;
  #next: number[] = [];
  #running = 0;

  constructor(store: Store, fetcher: Fetcher) {
    this.#store = store;
    this.#fetcher = fetcher;
  }

  /** Moves these revisions to the front. */
  fetchFirst(revisionIds: readonly number[]): void {
    this.#next = [...new Set([...revisionIds, ...this.#next])].slice(0, MOST_NEXT);
  }

  /** Fills the free places. Each fetch that ends fills them again, until `signal` aborts. */
  fill(signal: AbortSignal): void {
    while (!signal.aborted && this.#running < AT_ONCE) {
      const link =
        this.#nextToReview() ?? (this.#running < AT_ONCE - KEPT_FOR_NEXT ? this.#oldest() : undefined);
      if (!link || this.#fetcher.paused()) return;
      this.#running++;
      this.#fetcher.fetch(link).then(
        () => {
          this.#running--;
          this.fill(signal);
        },
        // Nothing could be recorded, so the link is still due, and waits for the schedule.
        () => this.#running--,
      );
    }
  }

  #nextToReview(): Link | undefined {
    for (const revisionId of this.#next) {
      const due = this.#store.all<Link>(
        `${LINK} WHERE revision_id = ? AND due_at <= ?`,
        revisionId,
        Date.now(),
      );
      const link = due.find((each) => !this.#fetcher.isRunning(each));
      if (link) return link;
      if (due.length === 0) this.#next = this.#next.filter((id) => id !== revisionId);
    }
    return undefined;
  }

  #oldest(): Link | undefined {
    return this.#store
      .all<Link>(`${LINK} WHERE due_at <= ? ORDER BY due_at LIMIT ?`, Date.now(), AT_ONCE * 2)
      .find((each) => !this.#fetcher.isRunning(each));
  }
}
