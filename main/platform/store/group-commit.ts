import { explain, hasSqliteCode } from './connection.ts';
import type { Tx } from './tx.ts';

/** A transaction takes no more writes after this long, so that reads get their turn. */
const TRANSACTION_MS = 6;
/** The first write of low priority stops giving way after this long, so that none is starved. */
const LOW_PATIENCE_MS = 50;
const BUSY_PATIENCE_MS = 30_000;
const MOST_WAITING = 20_000;

/** Floods and long work are `low`, so that nobody waits behind them. */
export type Priority = 'high' | 'low';

interface Write {
  work: (tx: Tx) => unknown;
  /** Whether another connection does it, in a transaction of its own. */
  isOnThread: boolean;
  askedAt: number;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Runs the writes that arrive together in one transaction, and answers each after the commit. */
export class GroupCommit {
  readonly #tx: Tx;
  readonly #onCommit: (callbacks: (() => void)[]) => void;
  readonly #waiting: Write[] = [];
  /** How many of the waiting writes, from the front, have high priority. */
  #high = 0;
  #isScheduled = false;
  #deadline = 0;
  #busySince: number | undefined;

  constructor(tx: Tx, onCommit: (callbacks: (() => void)[]) => void) {
    this.#tx = tx;
    this.#onCommit = onCommit;
    // Another process may hold the write lock. Waiting inside SQLite would stall every reader.
    tx.connection.pragma('busy_timeout = 1');
  }

  write<Result>(work: (tx: Tx) => Result, priority: Priority): Promise<Result> {
    return this.#enqueue(work, priority, false);
  }

  /** Gives another connection a turn to write. Writes wait for it here, and so hold up no read. */
  writeOnThread<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#enqueue(work, 'high', true);
  }

  /** Resolves once every write asked for so far has been answered. */
  async drained(): Promise<void> {
    if (this.#isScheduled) await this.write(() => {}, 'low');
  }

  isOutOfTime(): boolean {
    return performance.now() > this.#deadline;
  }

  isSwamped(): boolean {
    return this.#waiting.length > MOST_WAITING;
  }

  #enqueue<Result>(work: Write['work'], priority: Priority, isOnThread: boolean): Promise<Result> {
    return new Promise<Result>((resolve, reject) => {
      const write = { work, isOnThread, askedAt: performance.now(), resolve, reject };
      if (priority === 'high') this.#overtake(write);
      else this.#waiting.push(write);
      if (!this.#isScheduled) this.#scheduleNext();
    });
  }

  #overtake(write: Write): void {
    const firstLow = this.#waiting[this.#high];
    if (firstLow && write.askedAt - firstLow.askedAt > LOW_PATIENCE_MS) this.#high++;
    this.#waiting.splice(this.#high++, 0, write);
  }

  #scheduleNext(): void {
    this.#isScheduled = this.#waiting.length > 0;
    if (this.#isScheduled) setImmediate(() => void this.#takeTurn());
  }

  async #takeTurn(): Promise<void> {
    if (this.#waiting[0]!.isOnThread) await this.#waitForThread();
    else if (this.#begin()) this.#commitGroup();
    this.#scheduleNext();
  }

  async #waitForThread(): Promise<void> {
    const [write] = this.#take(1) as [Write];
    try {
      write.resolve(await write.work(this.#tx));
      this.#busySince = undefined;
    } catch (error) {
      if (this.#mayRetry(error)) this.#waiting.push(write);
      else write.reject(explain(error));
    }
  }

  #begin(): boolean {
    try {
      this.#tx.connection.exec('BEGIN IMMEDIATE');
      this.#busySince = undefined;
      return true;
    } catch (error) {
      if (!this.#mayRetry(error)) this.#refuse(this.#waiting.length, error);
      return false;
    }
  }

  /** Whether another process holds the write lock, and has not yet held it for too long. */
  #mayRetry(error: unknown): boolean {
    const since = this.#busySince ?? performance.now();
    const mayRetry = hasSqliteCode(error, 'SQLITE_BUSY') && performance.now() - since < BUSY_PATIENCE_MS;
    this.#busySince = mayRetry ? since : undefined;
    return mayRetry;
  }

  #take(count: number): Write[] {
    this.#high = Math.max(this.#high - count, 0);
    return this.#waiting.splice(0, count);
  }

  #refuse(count: number, error: unknown): void {
    for (const write of this.#take(count)) write.reject(explain(error));
  }

  #commitGroup(): void {
    const tx = this.#tx;
    const isHigh = this.#high > 0;
    this.#deadline = performance.now() + TRANSACTION_MS;
    const answers: (() => void)[] = [];
    const taken: Write[] = [];
    try {
      do {
        const [write] = this.#take(1) as [Write];
        taken.push(write);
        answers.push(this.#perform(write));
      } while (this.#hasRoomForNext(isHigh));
      tx.run('COMMIT');
    } catch (error) {
      if (tx.connection.inTransaction) tx.run('ROLLBACK');
      tx.takeCallbacks();
      for (const write of taken) write.reject(explain(error));
      return;
    }
    for (const answer of answers) answer();
    this.#onCommit(tx.takeCallbacks());
  }

  /** Writes of high priority are committed by themselves, since one of low priority may take a whole turn. */
  #hasRoomForNext(isHigh: boolean): boolean {
    const next = this.#waiting[0];
    if (!next || next.isOnThread || this.isOutOfTime()) return false;
    return !isHigh || this.#high > 0;
  }

  /** Returns the function that answers the write. Throws only if the whole transaction is lost. */
  #perform(write: Write): () => void {
    const tx = this.#tx;
    try {
      const result = tx.attempt(() => write.work(tx));
      return () => write.resolve(result);
    } catch (error) {
      if (!tx.connection.inTransaction) throw error;
      return () => write.reject(explain(error));
    }
  }
}
