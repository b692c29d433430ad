import type Sqlite from 'better-sqlite3';
import { type Connection, explain, hasSqliteCode } from './connection.ts';
import { BUSY_PATIENCE_MS, GroupCommit } from './group-commit.ts';
import { SideThread } from './side-thread.ts';

/** The log is copied into the database each time that it grows by this many pages. */
const CHECKPOINT_PAGES = 1000;

/** The database. Reads are immediate; every change goes through `write`. */
export class Store {
  readonly connection: Connection;
  readonly #commits: GroupCommit;
  readonly #side: SideThread;
  readonly #statements = new Map<string, Sqlite.Statement>();
  #checkpointedAt = 0;
  #isClosing = false;
  #seenVersion = 0;
  #foreignWrites = 0;

  constructor(connection: Connection) {
    this.connection = connection;
    this.#commits = new GroupCommit(connection, () => this.#checkpointIfDue());
    this.#side = new SideThread(connection.name);
    // SQLite's own checkpoints run inside a commit, on this thread. They are left as a backstop.
    connection.pragma(`wal_autocheckpoint = ${10 * CHECKPOINT_PAGES}`);
  }

  /** Runs synchronous `work` all or nothing, and resolves once it is on disk. */
  write<Result>(work: () => Result): Promise<Result> {
    return this.#commits.write(work);
  }

  /** Runs `work` on each item in turn, across as many short writes as that takes. */
  async writeEach<Item>(
    items: readonly Item[],
    work: (item: Item) => unknown,
    signal?: AbortSignal,
  ): Promise<void> {
    for (let next = 0; next < items.length;) {
      signal?.throwIfAborted();
      await this.write(() => {
        do work(items[next++] as Item);
        while (next < items.length && this.msLeft() > 0);
      });
    }
  }

  /**
   * Runs statements all or nothing on another thread, and resolves to how many rows the last one
   * changed. Reads go on meanwhile, and writes wait.
   */
  async writeAside(statements: readonly string[]): Promise<number> {
    for (const deadline = performance.now() + BUSY_PATIENCE_MS; !this.#isClosing;) {
      try {
        const changes = await this.#side.perform(statements, (work) =>
          this.#commits.lend(() => this.#asOwnWrite(work)),
        );
        this.#checkpointIfDue();
        return changes;
      } catch (error) {
        if (!hasSqliteCode(error, 'SQLITE_BUSY') || performance.now() > deadline) throw explain(error);
      }
    }
    throw new Error('The database is closed');
  }

  /** Copies the log into the database on another thread, as far as readers allow. */
  async checkpoint(): Promise<void> {
    await this.#side.perform('checkpoint', (work) => this.#commits.lend(work));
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

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.#prepared(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.#prepared(sql).all(...values) as Row[];
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...values: unknown[]): Value | undefined {
    return this.#prepared(sql, true).get(...values) as Value | undefined;
  }

  /** The first column of every row. */
  column<Value>(sql: string, ...values: unknown[]): Value[] {
    return this.#prepared(sql, true).all(...values) as Value[];
  }

  /** Inside a write: returns how many rows changed. */
  run(sql: string, ...values: unknown[]): number {
    return this.#change(sql, values).changes;
  }

  /** Inside a write: returns the new row's id. */
  insert(sql: string, ...values: unknown[]): number {
    return Number(this.#change(sql, values).lastInsertRowid);
  }

  async close(): Promise<void> {
    this.#isClosing = true;
    await this.#side.close();
    await this.write(() => {}).finally(() => this.connection.close());
  }

  /** To SQLite, the other thread's connection is as foreign as a command's. */
  async #asOwnWrite(work: () => Promise<number>): Promise<number> {
    this.foreignWrites();
    const changes = await work();
    this.#seenVersion = this.#dataVersion();
    return changes;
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

  #change(sql: string, values: unknown[]): Sqlite.RunResult {
    if (!this.connection.inTransaction) throw new Error('A change must be made inside store.write');
    return this.#prepared(sql).run(...values);
  }

  #prepared(sql: string, firstColumn = false): Sqlite.Statement {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.connection.prepare(hideValues(sql))));
    return statement.reader ? statement.pluck(firstColumn) : statement;
  }
}

/**
 * SQLite compiles a statement again on every call if its planner looked at a bound value. A unary
 * plus hides the value from the planner, and changes nothing else.
 */
function hideValues(sql: string): string {
  return sql.replace(/'[^']*'|--.*|(\?|[:@]\w+)/g, (text, parameter) => (parameter ? `+${text}` : text));
}
