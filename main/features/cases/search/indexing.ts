import type { Platform } from '#platform/platform.ts';
import { perStore } from '#platform/store/per-store.ts';
import type { Reader } from '#platform/store/reader.ts';
import type { Store } from '#platform/store/store.ts';
import { parseParts } from '#shared/json/case-parts.ts';
import { noteSegment } from './segments.ts';
import { indexedText } from './text.ts';

// FTS5 writes a segment at every savepoint, so new cases are indexed together. A batch takes about
// as long as a transaction may, so it waits for one with time left, unless it has grown to the most.
const FEWEST_CHARACTERS = 100_000;
const MOST_CHARACTERS = 220_000;
const ENOUGH_MS = 3;
/** What a short case counts as. */
const LEAST_WEIGHT = 400;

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

const backlogOf = perStore(() => ({ characters: 0 }));

export function newestCaseId(store: Reader): number {
  return store.value<number | null>('SELECT max(id) FROM cases') ?? 0;
}

const indexedThrough = (store: Store): number =>
  store.value<number>('SELECT indexed_through FROM search_progress')!;
const textOf = (source: Source): string => indexedText(source, parseParts(source.parts));
const isBehind = (store: Store): boolean =>
  store.value('SELECT 1 FROM cases WHERE id > ?', indexedThrough(store)) !== undefined;

function add(store: Store, caseId: number, text: string): void {
  store.run('INSERT INTO search (rowid, text) VALUES (?, ?)', ROWID_ORIGIN - caseId, text);
}

function indexBatch(store: Store, most: number): void {
  const batch: Source[] = [];
  let through = indexedThrough(store);
  for (let characters = 0; characters < most;) {
    const source = store.get<Source>(NEXT, through);
    if (!source) break;
    batch.push(source);
    through = source.id;
    characters += Math.max(source.parts.length, LEAST_WEIGHT);
  }
  // By rising row id, or FTS5 would write a segment for each.
  for (const source of batch.reverse()) add(store, source.id, textOf(source));
  store.run('UPDATE search_progress SET indexed_through = ?', through);
  noteSegment(store);
}

/** Inside the write that adds a case: indexes the backlog once it makes a batch. */
export function indexSoon({ store }: Platform, characters: number): void {
  const backlog = backlogOf(store);
  backlog.characters += Math.max(characters, LEAST_WEIGHT);
  if (backlog.characters < (store.msLeft() > ENOUGH_MS ? FEWEST_CHARACTERS : MOST_CHARACTERS)) return;
  indexBatch(store, backlog.characters);
  backlog.characters = 0;
}

/** Resolves once every case logged so far can be found. */
export async function catchUpIndex(store: Store): Promise<void> {
  const newest = newestCaseId(store);
  while (indexedThrough(store) < newest && isBehind(store))
    await store.write(() => indexBatch(store, FEWEST_CHARACTERS));
}

/** What the index holds, or will hold, for a case that exists. */
export function currentText(store: Reader, caseId: number): string | undefined {
  const source = store.get<Source>(`${SOURCE} WHERE c.id = ?`, caseId);
  return source && textOf(source);
}

/** Inside a write: takes cases out of the index, before they are deleted or revised. */
export function unindexCases(store: Store, caseIds: readonly number[]): void {
  const through = indexedThrough(store);
  const indexed = caseIds.filter((id) => id <= through);
  if (indexed.length === 0) return;
  // By rising row id, as in `indexBatch`.
  for (const id of indexed.sort((a, b) => b - a)) {
    store.run(
      "INSERT INTO search (search, rowid, text) VALUES ('delete', ?, ?)",
      ROWID_ORIGIN - id,
      currentText(store, id),
    );
  }
  noteSegment(store);
}

/** Inside a write: keeps the index true while `revise` changes a case's content. */
export function reindexing<Result>(store: Store, caseId: number, revise: () => Result): Result {
  unindexCases(store, [caseId]);
  const result = revise();
  if (caseId <= indexedThrough(store)) add(store, caseId, currentText(store, caseId)!);
  return result;
}
