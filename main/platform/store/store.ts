import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Connection } from './connection.ts';
import { GroupCommit } from './group-commit.ts';
import { type SideOptions, SideThread } from './side-thread.ts';
import type { WriteTask } from './write-worker.ts';
import { Writer } from './writer.ts';

const WRITER: SideOptions = { entry: new URL('write-worker', import.meta.url), idleMs: 3000 };
/** The log is copied into the database each time that it grows by this many pages. */
const CHECKPOINT_PAGES = 1000;

/** The database. Reads are immediate; every change goes through `write`. */
export class Store extends Writer {
  readonly #commits: GroupCommit;
  readonly #threads: { close(): Promise<void> }[] = [];
  readonly #writer: SideThread<WriteTask, number>;
  #checkpointedAt = 0;
  #isClosing = false;
  #seenVersion = 0;
  #foreignWrites = 0;

  constructor(connection: Connection) {
    super(connection);
    this.#commits = new GroupCommit(connection, () => this.#checkpointIfDue());
    this.#writer = this.sideThread(WRITER);
    // SQLite's own checkpoints run inside a commit, on this thread. They are left as a backstop.
    connection.pragma(`wal_autocheckpoint = ${10 * CHECKPOINT_PAGES}`);
  }

  /** Runs synchronous `work` all or nothing, and resolves once it is on disk. */
  write<Result>(work: () => Result): Promise<Result> {
    return this.#commits.write(work);
  }

  /** Repeats `step` until it returns false, across as many short writes as that takes. */
  async writeInSteps(step: () => boolean, signal?: AbortSignal): Promise<void> {
    const slice = (): boolean => {
      while (step()) if (this.msLeft() <= 0) return true;
      return false;
    };
    signal?.throwIfAborted();
    while (await this.write(slice)) {
      // Requests that came during that slice get in ahead of the next.
      await nextTurn();
      signal?.throwIfAborted();
    }
  }

  /** Runs `work` on each item in turn, in short writes. */
  async writeEach<Item>(
    items: readonly Item[],
    work: (item: Item) => unknown,
    signal?: AbortSignal,
  ): Promise<void> {
    if (items.length === 0) return;
    let next = 0;
    await this.writeInSteps(() => {
      work(items[next++] as Item);
      return next < items.length;
    }, signal);
  }

  /**
   * Runs statements all or nothing on another thread, and resolves to how many rows the last one
   * changed. Reads go on meanwhile, and writes wait.
   */
  writeAside(statements: readonly string[]): Promise<number> {
    return this.writeOn(this.#writer, statements);
  }

  /** Gives a thread a turn among the writes, for a task that is a transaction of its own. */
  async writeOn<Task, Result>(thread: SideThread<Task, Result>, task: Task): Promise<Result> {
    const result = await thread.perform(task, (work) => this.#commits.lend(() => this.#asOwnWrite(work)));
    this.#checkpointIfDue();
    return result;
  }

  /** A thread that closes with the store. */
  sideThread<Task, Result>(options: SideOptions): SideThread<Task, Result> {
    const thread = new SideThread<Task, Result>(this.connection.name, options);
    this.#threads.push(thread);
    // Its tasks are refused, but a last write that asks for the thread must not fail.
    if (this.#isClosing) void thread.close();
    return thread;
  }

  /** Copies the log into the database on another thread, as far as readers allow. */
  async checkpoint(): Promise<void> {
    await this.#writer.perform('checkpoint', (work) => this.#commits.lend(work));
  }

  /** Writes that `queue` asks for before it first awaits go ahead of all others. */
  urgently<Result>(queue: () => Result): Result {
    return this.#commits.urgently(queue);
  }

  /** Whether so many writes are waiting that products should be turned away for now. */
  isSwamped(): boolean {
    return this.#commits.isSwamped();
  }

  /** Inside a write: how long until its transaction should be committed. */
  msLeft(): number {
    return this.#commits.msLeft();
  }

  /** A number that rises whenever another process has written. */
  foreignWrites(): number {
    const before = this.#seenVersion;
    this.#seenVersion = this.#dataVersion();
    return this.#seenVersion === before ? this.#foreignWrites : ++this.#foreignWrites;
  }

  /** Inside a write: if `work` throws, undoes it alone and throws again. */
  attempt<Result>(work: () => Result): Result {
    return this.#commits.attempt(work);
  }

  /** Calls back once the current write is on disk, never if it is undone, and now if there is none. */
  afterCommit(callback: () => void): void {
    this.#commits.afterCommit(callback);
  }

  async close(): Promise<void> {
    this.#isClosing = true;
    await Promise.all(this.#threads.map((thread) => thread.close()));
    await this.write(() => {}).finally(() => this.connection.close());
  }

  /** To SQLite, the other thread's connection is as foreign as a command's. */
  async #asOwnWrite<Result>(work: () => Promise<Result>): Promise<Result> {
    this.foreignWrites();
    const result = await work();
    this.#seenVersion = this.#dataVersion();
    return result;
  }

  #dataVersion(): number {
    return this.value<number>('PRAGMA data_version')!;
  }

  #checkpointIfDue(): void {
    if (this.#isClosing) return;
    const { log } = this.get<{ log: number }>('PRAGMA wal_checkpoint(NOOP)')!;
    if (log < this.#checkpointedAt) this.#checkpointedAt = 0;
    if (log < this.#checkpointedAt + CHECKPOINT_PAGES) return;
    this.#checkpointedAt = log;
    // A failure loses nothing, and the write that it comes to stop names the cause.
    this.checkpoint().catch(() => {});
  }
}
