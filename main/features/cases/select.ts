import type { Store } from '#platform/store/store.ts';
import type { CaseFilter } from '#shared/contracts/cases.ts';
import { type Bucket, bucketsMatching, sizeOf } from './buckets.ts';
import { findBroadly } from './search-broad.ts';
import { catchUpIndex, newestCaseId, ROWID_ORIGIN } from './search-index.ts';
import { searchQuery } from './search-query.ts';

/** A search is counted up to here, since counting costs as much as finding. */
const COUNT_LIMIT = 1000;
/** Seeking one case in the search index costs about as much as reading this many matches. */
const seekCost = (terms: number): number => 150 + 40 * terms;
const SCOPE_COST = 4;

export interface Page {
  limit: number;
  /** Only cases older than the one with this id. */
  before?: number;
}

/** The ids of the cases in these buckets, newest first. */
export function newestIn(
  store: Store,
  buckets: readonly Bucket[],
  { limit, before = Number.MAX_SAFE_INTEGER }: Page,
): number[] {
  // SQLite leaves each bucket as soon as its next case is too old for the page.
  return store.column<number>(
    `SELECT id FROM cases INDEXED BY cases_by_bucket
     WHERE bucket_id IN (SELECT value FROM json_each(?)) AND id < ? ORDER BY id DESC LIMIT ?`,
    idsOf(buckets),
    before,
    limit,
  );
}

/** The ids of the cases that a filter matches, newest first. */
export async function selectCases(
  store: Store,
  projectId: number,
  filter: CaseFilter,
  page: Page,
): Promise<number[]> {
  const search = filter.q?.trim();
  if (search) await catchUpIndex(store);
  const buckets = bucketsMatching(store, projectId, filter);
  if (!search) return newestIn(store, buckets, page);
  if (buckets.length === 0) return [];
  const rubricIds = new Set(buckets.map((bucket) => bucket.rubricId));
  const inRubrics = sizeOf(
    bucketsMatching(store, projectId).filter((bucket) => rubricIds.has(bucket.rubricId)),
  );
  // The buckets decide what is returned. A scope only skips other rubrics' matches, at a cost.
  const isScoped = inRubrics * SCOPE_COST < newestCaseId(store);
  const query = searchQuery(store, search, isScoped ? rubricIds : null);
  if (!query) return [];
  const isRare = sizeOf(buckets) * seekCost(query.terms) < inRubrics;
  const { match, rest } = query;
  const find = isRare ? seekMatches : readMatches;
  if (!query.isBroad) return find(store, match, buckets, page);
  const candidates = (some: Page): number[] =>
    rest ? find(store, rest, buckets, some) : newestIn(store, buckets, some);
  return findBroadly(
    store,
    { match, candidates, indexed: (some) => readMatches(store, match, buckets, some) },
    page,
  );
}

/** Reads the search's matches, newest first, and keeps those in the buckets. */
function readMatches(store: Store, match: string, buckets: readonly Bucket[], page: Page): number[] {
  return store.column<number>(
    `SELECT cases.id FROM search CROSS JOIN cases ON cases.id = ${ROWID_ORIGIN} - search.rowid
     WHERE search MATCH ? AND search.rowid > ? AND +cases.bucket_id IN (SELECT value FROM json_each(?))
     ORDER BY search.rowid LIMIT ?`,
    match,
    BigInt(ROWID_ORIGIN - (page.before ?? Number.MAX_SAFE_INTEGER)),
    idsOf(buckets),
    page.limit,
  );
}

/** Lets the buckets and the search take turns to skip ahead, so that the rarer one sets the cost. */
function seekMatches(store: Store, match: string, buckets: readonly Bucket[], page: Page): number[] {
  const found: number[] = [];
  for (let { before } = page; found.length < page.limit;) {
    const [candidate] = newestIn(store, buckets, { limit: 1, before });
    const matching =
      candidate &&
      store.value<number>(
        `SELECT ${ROWID_ORIGIN} - rowid FROM search WHERE search MATCH ? AND rowid >= ? ORDER BY rowid LIMIT 1`,
        match,
        BigInt(ROWID_ORIGIN - candidate),
      );
    if (!matching) break;
    if (matching === candidate) found.push(matching);
    before = Math.min(candidate, matching + 1);
  }
  return found;
}

export async function countMatching(
  store: Store,
  projectId: number,
  filter: CaseFilter,
): Promise<{ count: number; exact: boolean }> {
  if (!filter.q?.trim()) return { count: sizeOf(bucketsMatching(store, projectId, filter)), exact: true };
  const { length } = await selectCases(store, projectId, filter, { limit: COUNT_LIMIT + 1 });
  return { count: Math.min(length, COUNT_LIMIT), exact: length <= COUNT_LIMIT };
}

function idsOf(buckets: readonly Bucket[]): string {
  return JSON.stringify(buckets.map((bucket) => bucket.id));
}
