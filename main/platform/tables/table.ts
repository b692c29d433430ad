import type { JsonText } from '#shared/json/text.ts';

/** Text, or any other JSON value as its source text. */
export type Cell = string | { json: JsonText };

export interface Row {
  /** Where the row starts in its file, from 1. */
  line: number;
  cells: Map<string, Cell>;
}

export interface BadRow {
  line: number;
  problem: string;
}

export interface TableOptions {
  /** A label that TextDecoder knows. By default, UTF-8. */
  encoding?: string;
  /** A workbook's sheet. By default, the one with the most rows. */
  sheet?: string;
}

/** What a reader finds out about its file, filled in as it goes. */
export interface TableFacts {
  /** From 0 to 1. */
  shareRead: number;
  /** Choices that the reader made, for the user to check. */
  notes: string[];
  sheets: string[];
  sheet?: string;
  /** The names in the header, for formats that have one. */
  columns?: string[];
}

/** For rows that are all in memory: notes the share read as each is taken. */
export function* withShare<Item>(items: readonly Item[], facts: TableFacts): Generator<Item> {
  for (const [index, item] of items.entries()) {
    facts.shareRead = (index + 1) / items.length;
    yield item;
  }
}

/** The longest row, in characters. An exported case carries its whole history in one. */
export const ROW_LIMIT = 128 * 1024 * 1024;
export const ROW_LIMIT_TEXT = '128 MB';

export const cellText = (cell: Cell): string => (typeof cell === 'string' ? cell : cell.json);

export const cellJson = (cell: Cell): JsonText =>
  typeof cell === 'string' ? (JSON.stringify(cell) as JsonText) : cell.json;

/** Cells as one JSON object, in their order. A JavaScript object would move names such as "2" to the front. */
export function objectOfMembers(members: readonly [name: string, cell: Cell][]): JsonText {
  const texts = members.map(([name, cell]) => `${JSON.stringify(name)}:${cellJson(cell)}`);
  return `{${texts.join(',')}}` as JsonText;
}
