import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Store } from '#platform/store/store.ts';
import type { CaseFilter } from '#shared/contracts/cases/cases.ts';
import { firstWithin, requireCase, selectCases } from '#features/cases/index.ts';

const PAGE = 1000;
const BATCH = 40;
const BATCH_BYTES = 300_000;

/** Case ids in pages, oldest first, at four bytes each. Labelling during an export does not change it. */
export type Selection = Uint32Array[];

/** The newest `limit` cases of a filter. */
export async function select(
  store: Store,
  projectId: number,
  filter: CaseFilter,
  limit = Infinity,
): Promise<Selection> {
  const pages: Selection = [];
  for (let left = limit; left > 0; left -= PAGE) {
    const ids = await selectCases(store, projectId, filter, {
      limit: Math.min(PAGE, left),
      before: pages[0]?.[0],
    });
    if (ids.length === 0) break;
    pages.unshift(Uint32Array.from(ids).reverse());
    await nextTurn();
  }
  return pages;
}

export function selectByIds(store: Store, projectId: number, externalIds: readonly string[]): Selection {
  const ids = Uint32Array.from(new Set(externalIds), (id) => requireCase(store, projectId, id).id).sort();
  return Array.from({ length: Math.ceil(ids.length / PAGE) }, (_, page) =>
    ids.subarray(page * PAGE, (page + 1) * PAGE),
  );
}

/** Small enough that reading one holds no request up. */
export async function* batchesIn(store: Store, selection: Selection): AsyncGenerator<number[]> {
  for (const page of selection) {
    for (let start = 0; start < page.length; await nextTurn()) {
      const ids = firstWithin(store, Array.from(page.subarray(start, start + BATCH)), BATCH_BYTES);
      start += ids.length;
      yield ids;
    }
  }
}
