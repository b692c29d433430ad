import type { Store } from '#platform/store/store.ts';
import type { CaseFilter } from '#shared/contracts/cases/cases.ts';
import { bucketsMatching, sizeOf } from './buckets.ts';
import { idsOf, newestIn, type Page } from './newest.ts';
import { newestCaseId } from './search/entries.ts';
import { catchUpIndex } from './search/indexing.ts';
import { searchAside } from './search/threads.ts';

/** A search is counted up to here, since counting costs as much as finding. */
const COUNT_LIMIT = 1000;
/** A search names its rubrics if they hold fewer than one case in this many. */
const SCOPE_COST = 4;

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
  return searchAside(store, {
    search,
    scope: isScoped ? [...rubricIds] : null,
    bucketIds: idsOf(buckets),
    size: sizeOf(buckets),
    inRubrics,
    page,
  });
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
