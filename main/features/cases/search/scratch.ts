import Sqlite from 'better-sqlite3';
import { Reader } from '#platform/store/reader.ts';

/** An empty index in memory, declared as the real one is, so that both split and fold words alike. */
export class ScratchIndex {
  readonly #memory = new Reader(new Sqlite(':memory:'));
  readonly #add: Sqlite.Statement;

  constructor(real: Reader) {
    const { connection } = this.#memory;
    const declarations = "SELECT sql FROM sqlite_schema WHERE name IN ('search', 'search_words')";
    for (const sql of real.column<string>(declarations)) connection.exec(sql);
    this.#add = connection.prepare('INSERT INTO search (rowid, text) VALUES (?, ?)');
  }

  /** The words of a text, in order, as the index holds them. */
  wordsOf(text: string): string[] {
    return this.#holding([text], 'SELECT term FROM search_words ORDER BY offset');
  }

  /** The places of the texts that match. */
  matching(texts: readonly string[], match: string): number[] {
    return this.#holding(texts, 'SELECT rowid FROM search WHERE search MATCH ?', match);
  }

  #holding<Value>(texts: readonly string[], sql: string, ...values: string[]): Value[] {
    const { connection } = this.#memory;
    connection.exec('BEGIN');
    try {
      for (const [place, text] of texts.entries()) this.#add.run(place, text);
      return this.#memory.column<Value>(sql, ...values);
    } finally {
      connection.exec('ROLLBACK');
    }
  }
}
