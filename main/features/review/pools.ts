import { randomInt } from 'node:crypto';
import type { Store } from '#platform/store/store.ts';
import { type Bucket, newestIn, sizeOf } from '#features/cases/index.ts';
import { Urn } from './sampling.ts';

export interface Placed {
  id: number;
  bucketId: number;
}

export interface Draw {
  caseId: number;
  /** The chance that this draw had of giving this case. It is 1 where the order is fixed. */
  chance: number;
}

/** The cases of a queue at one moment. */
export interface Pool {
  size: number;
  holds(record: Placed): boolean;
  /** Its cases in the order to offer them, leaving out those given by id. */
  draws(without: ReadonlyMap<number, Placed>): Iterator<Draw, void>;
}

const PAGE_SIZE = 100;

function overBuckets(buckets: readonly Bucket[]): Omit<Pool, 'draws'> {
  return { size: sizeOf(buckets), holds: ({ bucketId }) => buckets.some(({ id }) => id === bucketId) };
}

/** Each draw picks a stratum by lot, never by turn: a fixed pattern would give the verdicts away. */
export function randomPool(store: Store, strata: readonly (readonly Bucket[])[]): Pool {
  return {
    ...overBuckets(strata.flat()),
    *draws(without) {
      const urns = strata.map((buckets) => new Urn(store, buckets, without.values()));
      for (;;) {
        const filled = urns.filter((urn) => urn.remaining > 0);
        if (filled.length === 0) return;
        const urn = filled[randomInt(filled.length)]!;
        const chance = 1 / filled.length / urn.remaining;
        yield { caseId: urn.draw(), chance };
      }
    },
  };
}

export function newestPool(store: Store, buckets: readonly Bucket[]): Pool {
  return {
    ...overBuckets(buckets),
    *draws(without) {
      let page = newestIn(store, buckets, { limit: PAGE_SIZE });
      while (page.length > 0) {
        for (const caseId of page) if (!without.has(caseId)) yield { caseId, chance: 1 };
        page = newestIn(store, buckets, { limit: PAGE_SIZE, before: page.at(-1) });
      }
    },
  };
}

export function listedPool(caseIds: readonly number[]): Pool {
  return {
    size: caseIds.length,
    holds: ({ id }) => caseIds.includes(id),
    *draws(without) {
      for (const caseId of caseIds) if (!without.has(caseId)) yield { caseId, chance: 1 };
    },
  };
}

/** The cases of a rubric whose current revision is one of these, in the order given. */
export function casesAt(
  store: Store,
  rubricId: number,
  revisionIds: readonly number[],
): (Placed & { revisionId: number })[] {
  return store.all(
    `SELECT c.id, c.bucket_id AS bucketId, r.id AS revisionId FROM json_each(?) given
     CROSS JOIN revisions r ON r.id = given.value
     CROSS JOIN cases c ON c.id = r.case_id AND c.revision = r.revision
     WHERE c.rubric_id = ?`,
    JSON.stringify([...new Set(revisionIds)]),
    rubricId,
  );
}
