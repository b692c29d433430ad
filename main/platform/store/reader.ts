import type Sqlite from 'better-sqlite3';
import type { Connection } from './connection.ts';

/** Users' filters can make any number of different statements. */
const MOST_STATEMENTS = 1000;

export interface Statement {
  sql: string;
  values?: readonly unknown[];
  /** Gives the first column's values in place of rows. */
  isColumn?: boolean;
}

/** Queries on one connection, each compiled once. */
export class Reader {
  readonly connection: Connection;
  readonly #statements = new Map<string, Sqlite.Statement>();

  constructor(connection: Connection) {
    this.connection = connection;
  }

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.prepared(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.prepared(sql).all(...values) as Row[];
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...values: unknown[]): Value | undefined {
    return this.prepared(sql, true).get(...values) as Value | undefined;
  }

  /** The first column of every row. */
  column<Value>(sql: string, ...values: unknown[]): Value[] {
    return this.prepared(sql, true).all(...values) as Value[];
  }

  /** Makes several lookups as of one moment, which also spares taking a lock for each. */
  together<Result>(lookUp: () => Result): Result {
    return this.connection.transaction(lookUp)();
  }

  protected prepared(sql: string, firstColumn = false): Sqlite.Statement {
    if (this.#statements.size > MOST_STATEMENTS) this.#statements.clear();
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
