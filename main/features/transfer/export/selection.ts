import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Reader } from '#platform/store/reader.ts';
import type { Store } from '#platform/store/store.ts';
import type { CaseFilter } from '#shared/contracts/cases/cases.ts';
import {
  type CaseQuery,
  countCasesByStatus,
  firstWithin,
  listCaseIds,
  requireCase,
} from '#features/cases/index.ts';
import { type Rubric, rubricsOf } from '#features/rubrics/index.ts';

const BATCH = 40;
const BATCH_BYTES = 300_000;

export interface Selection {
  filter: CaseFilter;
  /** Takes these cases, instead of the filter's. */
  externalIds?: string[];
}

export function queryOf(reader: Reader, projectId: number, { filter, externalIds }: Selection): CaseQuery {
  if (!externalIds) return { ...filter, projectId };
  return { projectId, ids: externalIds.map((externalId) => requireCase(reader, projectId, externalId).id) };
}

/** In the order of the query's sort, or else oldest first. Without a sort, a limit keeps the newest. */
export async function selectedIds(store: Store, query: CaseQuery, limit?: number): Promise<number[]> {
  const ids = await listCaseIds(store, query, limit);
  return query.sort?.trim() ? ids : ids.reverse();
}

export async function rubricsAmong(store: Store, query: CaseQuery): Promise<Rubric[]> {
  const used = new Set((await countCasesByStatus(store, query)).map(({ rubricId }) => rubricId));
  return rubricsOf(store, query.projectId).filter(({ id }) => used.has(id));
}

/** Small enough that reading one holds no request up. */
export async function* batchesIn(reader: Reader, caseIds: readonly number[]): AsyncGenerator<number[]> {
  for (let start = 0; start < caseIds.length; await nextTurn()) {
    const batch = firstWithin(reader, caseIds.slice(start, start + BATCH), BATCH_BYTES);
    start += batch.length;
    yield batch;
  }
}
