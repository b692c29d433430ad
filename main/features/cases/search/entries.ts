import type { Reader } from '#platform/store/reader.ts';
import type { Writer } from '#platform/store/writer.ts';
import { parseParts } from '#shared/json/case-parts.ts';
import { indexedText } from './text.ts';

/**
 * A case's row id in the index is this less its id. Searches want the newest first, and FTS5 skips
 * forwards at once but backwards slowly. Past this many cases, row ids go negative and take more room.
 */
export const ROWID_ORIGIN = 2 ** 28 - 1;

const SOURCE = `
  SELECT c.id, c.rubric_id AS rubricId, c.external_id AS externalId, r.parts
  FROM cases c JOIN revisions r ON r.case_id = c.id AND r.revision = c.revision`;

const NEXT = `${SOURCE} WHERE c.id > ? ORDER BY c.id LIMIT 1`;

interface Source {
  id: number;
  rubricId: number;
  externalId: string;
  parts: string;
}

/** What a case of this length counts as in a batch. A short one costs more than its text. */
export const weightOf = (characters: number): number => Math.max(characters, 400);

export function newestCaseId(reader: Reader): number {
  return reader.value<number | null>('SELECT max(id) FROM cases') ?? 0;
}

export function indexedThrough(reader: Reader): number {
  return reader.value<number>('SELECT indexed_through FROM search_progress')!;
}

const textOf = (source: Source): string => indexedText(source, parseParts(source.parts));

/** What the index holds, or will hold, for a case that exists. */
export function currentText(reader: Reader, caseId: number): string {
  return textOf(reader.get<Source>(`${SOURCE} WHERE c.id = ?`, caseId)!);
}

export function addEntry(writer: Writer, caseId: number, text: string): void {
  writer.run('INSERT INTO search (rowid, text) VALUES (?, ?)', ROWID_ORIGIN - caseId, text);
}

/** Inside a write: indexes the next cases, up to this weight, and returns whether there were any. */
export function indexBatch(writer: Writer, most: number): boolean {
  const batch: Source[] = [];
  let through = indexedThrough(writer);
  for (let weight = 0; weight < most;) {
    const source = writer.get<Source>(NEXT, through);
    if (!source) break;
    batch.push(source);
    through = source.id;
    weight += weightOf(source.parts.length);
  }
  // By rising row id, or FTS5 would write a segment for each.
  for (const source of batch.reverse()) addEntry(writer, source.id, textOf(source));
  writer.run('UPDATE search_progress SET indexed_through = ?', through);
  return batch.length > 0;
}
