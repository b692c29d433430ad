import type Sqlite from 'better-sqlite3';
import { Reader } from './reader.ts';

/** Queries and changes on one connection. */
export class Writer extends Reader {
  /** Inside a write: returns how many rows changed. */
  run(sql: string, ...values: unknown[]): number {
    return this.#change(sql, values).changes;
  }

  /** Inside a write: returns the new row's id. */
  insert(sql: string, ...values: unknown[]): number {
    return Number(this.#change(sql, values).lastInsertRowid);
  }

  #change(sql: string, values: unknown[]): Sqlite.RunResult {
    if (!this.connection.inTransaction) throw new Error('A change must be made inside store.write');
    return this.prepared(sql).run(...values);
  }
}
