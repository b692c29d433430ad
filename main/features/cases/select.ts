import type { Store } from '#platform/store/store.ts';
import type { CaseFilter } from '#shared/contracts/cases/cases.ts';
import { bucketsMatching, sizeOf } from './buckets.ts';
import { idsOf, newestIn, type Page } from './newest.ts';
import { catchUpIndex } from './search/indexing.ts';
import { matchOf } from './search/text.ts';

/** A search is counted up to here, since counting costs as much as finding. */
const COUNT_LIMIT = 1000;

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
  const rows = await store.read<{ id: number }>({
    sql: `SELECT c.id FROM search CROSS JOIN cases c ON c.id = search.rowid WHERE search MATCH ? AND search.rowid < ?
      AND +c.bucket_id IN (SELECT value FROM json_each(?)) ORDER BY search.rowid DESC LIMIT ?`,
    values: [matchOf(search), BigInt(page.before ?? Number.MAX_SAFE_INTEGER), idsOf(buckets), page.limit],
  });
  return rows.map(({ id }) => id);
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
