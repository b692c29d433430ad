import type { Reader } from '#platform/store/reader.ts';
import { newestInIds, type Page } from '../newest.ts';
import { firstWithin } from '../records.ts';
import { currentText, newestCaseId, ROWID_ORIGIN } from './entries.ts';
import { type BroadQuery, type Query, searchQuery } from './query.ts';
import { ScratchIndex } from './scratch.ts';

const SLICE_CASES = 64;
const SLICE_BYTES = 100_000;
/** Reading one case costs about as much as FTS5 spends on this many matches of a prefix. */
const READING_COST = 50;
const MOST_CANDIDATES = 2000;

/** Matches from a given row on. The id of one that is outside the buckets comes negated. */
const MATCHES = `
  SELECT iif(+cases.bucket_id IN (SELECT value FROM json_each(?)), cases.id, -cases.id)
  FROM search CROSS JOIN cases ON cases.id = ${ROWID_ORIGIN} - search.rowid
  WHERE search MATCH ? AND search.rowid >= ? ORDER BY search.rowid`;

export interface SearchTask {
  search: string;
  /** The rubrics that the index should keep to. */
  scope: number[] | null;
  bucketIds: string;
  /** How many cases the buckets hold, and how many their rubrics do. */
  size: number;
  inRubrics: number;
  page: Page;
}

/** Finds the ids of the cases that match a search within some buckets, newest first. */
export class Finder {
  readonly #reader: Reader;
  readonly #scratch: ScratchIndex;

  constructor(reader: Reader) {
    this.#reader = reader;
    this.#scratch = new ScratchIndex(reader);
  }

  find(task: SearchTask): number[] {
    const query = searchQuery(this.#reader, this.#scratch, task.search, task.scope);
    if (!query) return [];
    return 'indexed' in query ? this.#findBroadly(task, query) : this.#matches(task, query, task.page);
  }

  /** The buckets and the search take turns to skip ahead, so that the rarer one sets the cost. */
  #matches(
    { bucketIds, size, inRubrics }: SearchTask,
    { match, seekCost }: Query,
    { limit, before }: Page,
  ): number[] {
    const patience = size * seekCost < inRubrics ? 0 : seekCost;
    const found: number[] = [];
    for (let isSkipping = true; isSkipping;) {
      const [candidate] = newestInIds(this.#reader, bucketIds, { limit: 1, before });
      if (!candidate) break;
      isSkipping = false;
      let misses = 0;
      for (const id of this.#reader.each<number>(
        MATCHES,
        bucketIds,
        match,
        BigInt(ROWID_ORIGIN - candidate),
      )) {
        before = Math.abs(id);
        if (id > 0 && found.push(id) === limit) return found;
        misses = id > 0 ? 0 : misses + 1;
        isSkipping = misses > patience;
        if (isSkipping) break;
      }
    }
    return found;
  }

  /**
   * The index is slow to start on a prefix of many words. So where its matches are dense, or the
   * rest of the search leaves few cases, the cases themselves are read.
   */
  #findBroadly(task: SearchTask, query: BroadQuery): number[] {
    const reader = this.#reader;
    const candidates = (page: Page): number[] =>
      query.rest ? this.#matches(task, query.rest, page) : newestInIds(reader, task.bucketIds, page);
    const few = Math.ceil(Math.min(MOST_CANDIDATES, newestCaseId(reader) / READING_COST));
    const found: number[] = [];
    let areFew = false;
    for (let { limit, before } = task.page, read = 0; ;) {
      const slice = firstWithin(reader, candidates({ limit: SLICE_CASES, before }), SLICE_BYTES);
      const texts = slice.map((id) => currentText(reader, id));
      found.push(...this.#scratch.matching(texts, query.match).map((place) => slice[place]!));
      if (slice.length === 0 || found.length >= limit) return found.slice(0, limit);
      read += slice.length;
      before = slice.at(-1);
      if (areFew || found.length * READING_COST >= read) continue;
      areFew = (query.rest ? candidates({ limit: few, before }).length : task.size) < few;
      if (!areFew)
        return [...found, ...this.#matches(task, query.indexed(), { limit: limit - found.length, before })];
    }
  }
}
