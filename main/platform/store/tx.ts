import type Sqlite from 'better-sqlite3';
import type { Events } from '../http/events.ts';
import type { Connection } from './connection.ts';
import { Reader } from './reader.ts';

/** The database inside a write. A function that changes anything takes one. */
export class Tx extends Reader {
  /** Tells open pages that a topic changed. */
  readonly publish: Events['publish'];
  #callbacks: (() => void)[] = [];

  constructor(connection: Connection, publish: Events['publish']) {
    super(connection);
    this.publish = publish;
  }

  /** Returns how many rows changed. */
  run(sql: string, ...values: unknown[]): number {
    return this.#change(sql, values).changes;
  }

  /** Returns the new row's id. */
  insert(sql: string, ...values: unknown[]): number {
    return Number(this.#change(sql, values).lastInsertRowid);
  }

  /** If `work` throws, undoes it alone and throws again. */
  attempt<Result>(work: () => Result): Result {
    const callbacksBefore = this.#callbacks.length;
    this.run('SAVEPOINT attempt');
    try {
      const result = work();
      if (result instanceof Promise) throw new TypeError('A write must be synchronous');
      return result;
    } catch (error) {
      this.#callbacks.length = callbacksBefore;
      if (this.connection.inTransaction) this.run('ROLLBACK TO attempt');
      throw error;
    } finally {
      // SQLite abandons the whole transaction on some faults, such as a full disk.
      if (this.connection.inTransaction) this.run('RELEASE attempt');
    }
  }

  /** Calls back once this write is on disk, and never if it is undone. */
  afterCommit(callback: () => void): void {
    this.#callbacks.push(callback);
  }

  /** For group commit, as a transaction ends. */
  takeCallbacks(): (() => void)[] {
    return this.#callbacks.splice(0);
  }

  #change(sql: string, values: unknown[]): Sqlite.RunResult {
    if (!this.connection.inTransaction) throw new Error('A change must be made inside store.write');
    return this.prepared(sql).run(...values);
  }
}
