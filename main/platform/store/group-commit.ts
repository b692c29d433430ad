import { type Connection, explain, hasSqliteCode } from './connection.ts';

/** A transaction takes no more writes after this long, so that reads get their turn. */
const TRANSACTION_MS = 6;
/** And after this long, when a person is waiting for it. */
const URGENT_TRANSACTION_MS = 1;
const BUSY_PATIENCE_MS = 30_000;
const MOST_WAITING = 20_000;

interface Write {
  work: () => unknown;
  /** Whether it is done by another connection, in a transaction of its own. */
  isElsewhere: boolean;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Runs the writes that arrive together in one transaction, and answers each after the commit. */
export class GroupCommit {
  readonly #connection: Connection;
  readonly #onCommit: () => void;
  readonly #statements;
  #waiting: Write[] = [];
  /** How many of the waiting writes, from the front, are urgent. */
  #urgent = 0;
  #isQueueingUrgently = false;
  #callbacks: (() => void)[] = [];
  #scheduled = false;
  #deadline = 0;
  #busySince: number | undefined;

  constructor(connection: Connection, onCommit: () => void) {
    this.#connection = connection;
    this.#onCommit = onCommit;
    // Another process may hold the write lock. Waiting inside SQLite would stall every reader.
    connection.pragma('busy_timeout = 1');
    this.#statements = {
      begin: connection.prepare('BEGIN IMMEDIATE'),
      commit: connection.prepare('COMMIT'),
      rollback: connection.prepare('ROLLBACK'),
      savepoint: connection.prepare('SAVEPOINT write'),
      release: connection.prepare('RELEASE write'),
      undo: connection.prepare('ROLLBACK TO write'),
    };
  }

  write<Result>(work: () => Result): Promise<Result> {
    return this.#enqueue(work, false);
  }

  /** Gives another connection a turn to write. Writes wait for it here, and so hold up no read. */
  lend<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#enqueue(work, true);
  }

  #enqueue<Result>(work: () => unknown, isElsewhere: boolean): Promise<Result> {
    return new Promise<Result>((resolve, reject) => {
      const write = { work, isElsewhere, resolve, reject };
      if (this.#isQueueingUrgently) this.#waiting.splice(this.#urgent++, 0, write);
      else this.#waiting.push(write);
      if (this.#scheduled) return;
      this.#scheduled = true;
      setImmediate(this.#flush);
    });
  }

  urgently<Result>(queue: () => Result): Result {
    this.#isQueueingUrgently = true;
    try {
      return queue();
    } finally {
      this.#isQueueingUrgently = false;
    }
  }

  msLeft(): number {
    return this.#deadline - performance.now();
  }

  isSwamped(): boolean {
    return this.#waiting.length > MOST_WAITING;
  }

  attempt<Result>(work: () => Result): Result {
    const callbacksBefore = this.#callbacks.length;
    this.#statements.savepoint.run();
    try {
      const result = work();
      if (result instanceof Promise) throw new TypeError('A write must be synchronous');
      this.#statements.release.run();
      return result;
    } catch (error) {
      this.#callbacks.length = callbacksBefore;
      if (this.#connection.inTransaction) {
        this.#statements.undo.run();
        this.#statements.release.run();
      }
      throw error;
    }
  }

  afterCommit(callback: () => void): void {
    if (this.#connection.inTransaction) this.#callbacks.push(callback);
    else callback();
  }

  readonly #flush = (): void => {
    if (this.#waiting[0]!.isElsewhere) return void this.#lendTurn();
    try {
      this.#statements.begin.run();
      this.#busySince = undefined;
      this.#commitGroup();
    } catch (error) {
      if (this.#mayRetry(error)) return void setImmediate(this.#flush);
      for (const write of this.#take(this.#waiting.length)) write.reject(explain(error));
    }
    this.#scheduleNext();
  };

  async #lendTurn(): Promise<void> {
    const [loan] = this.#take(1) as [Write];
    try {
      loan.resolve(await loan.work());
      this.#busySince = undefined;
    } catch (error) {
      if (this.#mayRetry(error)) this.#waiting.push(loan);
      else loan.reject(explain(error));
    }
    this.#scheduleNext();
  }

  /** Whether another process holds the write lock, and has not yet held it for too long. */
  #mayRetry(error: unknown): boolean {
    const since = this.#busySince ?? performance.now();
    const mayRetry = hasSqliteCode(error, 'SQLITE_BUSY') && performance.now() - since < BUSY_PATIENCE_MS;
    this.#busySince = mayRetry ? since : undefined;
    return mayRetry;
  }

  #scheduleNext(): void {
    this.#scheduled = this.#waiting.length > 0;
    if (this.#scheduled) setImmediate(this.#flush);
  }

  #take(count: number): Write[] {
    this.#urgent = Math.max(this.#urgent - count, 0);
    return this.#waiting.splice(0, count);
  }

  #commitGroup(): void {
    this.#deadline = performance.now() + (this.#urgent > 0 ? URGENT_TRANSACTION_MS : TRANSACTION_MS);
    const latest = performance.now() + TRANSACTION_MS;
    const answers: (() => void)[] = [];
    let taken = 0;
    try {
      for (const write of this.#waiting) {
        if (write.isElsewhere) break;
        taken++;
        try {
          const result = this.attempt(write.work);
          answers.push(() => write.resolve(result));
        } catch (error) {
          // SQLite abandons the whole transaction on some faults, such as a full disk.
          if (!this.#connection.inTransaction) throw error;
          answers.push(() => write.reject(explain(error)));
        }
        if (taken < this.#urgent ? performance.now() > latest : this.msLeft() < 0) break;
      }
      this.#statements.commit.run();
    } catch (error) {
      if (this.#connection.inTransaction) this.#statements.rollback.run();
      this.#callbacks = [];
      for (const write of this.#take(taken)) write.reject(explain(error));
      return;
    }
    this.#take(taken);
    for (const answer of answers) answer();
    for (const callback of this.#callbacks.splice(0)) callback();
    this.#onCommit();
  }
}
