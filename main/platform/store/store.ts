import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Events } from '../http/events.ts';
import type { Log } from '../log.ts';
import type { Connection } from './connection.ts';
import { GroupCommit, type Priority } from './group-commit.ts';
import { Pool } from './pool.ts';
import { Reader, type Statement } from './reader.ts';
import { Tx } from './tx.ts';

/** A slow query or two leave a thread for the others. */
const READ_THREADS = { minThreads: 1, maxThreads: 3 };
/** The log is copied into the database each time that it grows by this many pages. */
const CHECKPOINT_PAGES = 1000;
/** SQLite keeps no queue for its write lock, so long work leaves gaps for another process. */
const GAP_MS = 2;
const GAP_EVERY_MS = 50;
const COMPANY_MS = 5000;

export interface StoreServices {
  events: Pick<Events, 'publish'>;
  log: Pick<Log, 'fault'>;
}

/** The database. Rows are looked up by key at once; a query that grows with the data goes through `read`. */
export class Store extends Reader {
  readonly #commits: GroupCommit;
  readonly #readers = new Pool(READ_THREADS);
  readonly #writer = new Pool({ minThreads: 0, maxThreads: 1 });
  readonly #threadWrites = new Set<Promise<unknown>>();
  readonly #log: StoreServices['log'];
  #checkpointedAt = 0;
  #isClosing = false;
  #seenVersion: number;
  #foreignWrites = 0;
  #foreignWriteAt = -Infinity;
  #gapAt = 0;

  constructor(connection: Connection, { events, log }: StoreServices) {
    super(connection);
    this.#log = log;
    this.#commits = new GroupCommit(new Tx(connection, events.publish), (callbacks) =>
      this.#onCommit(callbacks),
    );
    this.#seenVersion = this.#dataVersion();
    // SQLite's own checkpoints run inside a commit, on this thread. They are left as a backstop.
    connection.pragma(`wal_autocheckpoint = ${10 * CHECKPOINT_PAGES}`);
  }

  /** Runs a query on a read-only thread. Several share one snapshot, and give the rows of each. */
  read<Row>(statement: Statement): Promise<Row[]>;
  read<Rows extends unknown[][]>(statements: readonly Statement[]): Promise<Rows>;
  async read(task: Statement | readonly Statement[]): Promise<unknown> {
    const statements = 'sql' in task ? [task] : task;
    const rows = await this.#readers.run('read', { file: this.connection.name, statements });
    return 'sql' in task ? rows[0] : rows;
  }

  /** Runs synchronous `work` all or nothing, and resolves once it is on disk. */
  write<Result>(work: (tx: Tx) => Result, options?: { priority?: Priority }): Promise<Result>;
  /** Runs a statement that cannot be cut short on a thread, and resolves to how many rows it changed. */
  write(sql: string): Promise<number>;
  write(work: string | ((tx: Tx) => unknown), options: { priority?: Priority } = {}): Promise<unknown> {
    if (typeof work !== 'string') return this.#commits.write(work, options.priority ?? 'high');
    const writing = this.#writeOnThread(work).finally(() => this.#threadWrites.delete(writing));
    this.#threadWrites.add(writing);
    return writing;
  }

  /**
   * Runs `work` on each item in turn, in short writes of low priority. Items are taken inside those
   * writes, so a generator can look up what is still to do.
   */
  async writeEach<Item>(
    items: Iterable<Item>,
    work: (tx: Tx, item: Item) => unknown,
    signal?: AbortSignal,
  ): Promise<void> {
    const remaining = items[Symbol.iterator]();
    const writeSlice = (tx: Tx): boolean => {
      for (let next = remaining.next(); !next.done; next = remaining.next()) {
        work(tx, next.value);
        if (this.#commits.isOutOfTime()) return true;
      }
      return false;
    };
    signal?.throwIfAborted();
    while (await this.write(writeSlice, { priority: 'low' })) {
      await this.#letOthersIn();
      signal?.throwIfAborted();
    }
  }

  /** Whether so many writes are waiting that products should be turned away for now. */
  isSwamped(): boolean {
    return this.#commits.isSwamped();
  }

  /** A number that rises whenever another process has written. */
  foreignWrites(): number {
    const version = this.#dataVersion();
    if (version !== this.#seenVersion) {
      this.#seenVersion = version;
      this.#foreignWrites++;
      this.#foreignWriteAt = performance.now();
    }
    return this.#foreignWrites;
  }

  async close(): Promise<void> {
    this.#isClosing = true;
    await Promise.allSettled(this.#threadWrites);
    await Promise.all([this.#readers.close(), this.#writer.close()]);
    await this.#commits.drained().finally(() => this.connection.close());
  }

  async #letOthersIn(): Promise<void> {
    this.foreignWrites();
    const now = performance.now();
    const hasCompany = now - this.#foreignWriteAt < COMPANY_MS;
    if (!hasCompany && now - this.#gapAt < GAP_EVERY_MS) return nextTurn();
    this.#gapAt = now;
    await sleep(GAP_MS);
  }

  async #writeOnThread(sql: string): Promise<number> {
    const file = this.connection.name;
    // The thread starts before its turn, so that no write waits for that.
    if (!this.#writer.isStarted()) await this.#writer.run('write', { file, sql: '' });
    const changes = await this.#commits.writeOnThread(async () => {
      this.foreignWrites();
      const changed = await this.#writer.run('write', { file, sql });
      // To SQLite, the thread's connection is as foreign as a command's.
      if (changed > 0) this.#seenVersion = this.#dataVersion();
      return changed;
    });
    this.#checkpointIfDue();
    return changes;
  }

  #dataVersion(): number {
    return this.value<number>('PRAGMA data_version')!;
  }

  #onCommit(callbacks: (() => void)[]): void {
    for (const callback of [...callbacks, () => this.#checkpointIfDue()]) {
      try {
        callback();
      } catch (error) {
        // The writes are on disk, so none of them may be refused for this.
        this.#log.fault('after a commit', error);
      }
    }
  }

  #checkpointIfDue(): void {
    if (this.#isClosing) return;
    const { log } = this.get<{ log: number }>('PRAGMA wal_checkpoint(NOOP)')!;
    if (log < this.#checkpointedAt) this.#checkpointedAt = 0;
    if (log < this.#checkpointedAt + CHECKPOINT_PAGES) return;
    this.#checkpointedAt = log;
    // A failure loses nothing, and the write that it comes to stop names the cause.
    this.write('PRAGMA wal_checkpoint(PASSIVE)').catch(() => {});
  }
}
