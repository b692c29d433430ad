import { randomInt } from 'node:crypto';
import type { Store } from '#platform/store/store.ts';
import { type Bucket, sizeOf } from '#features/cases/index.ts';

/** Testing one id costs about as much as stepping over this many entries of an index. */
const PROBE_COST = 100;
/** The index is a tenth of the table's size, so more of it is in memory. */
const PROBE = 'SELECT 1 FROM cases INDEXED BY cases_by_bucket WHERE id = ? AND bucket_id = ?';

/** Dense buckets are probed at random ids, and sparse ones walked. Either way is exactly uniform. */
function anyCaseOf(store: Store, bucket: Bucket): number {
  const lowest = store.value<number>('SELECT min(id) FROM cases WHERE bucket_id = ?', bucket.id)!;
  const highest = store.value<number>('SELECT max(id) FROM cases WHERE bucket_id = ?', bucket.id)!;
  const expectedProbes = (highest - lowest + 1) / bucket.size;
  if (expectedProbes * PROBE_COST > bucket.size / 2) {
    return store.value<number>(
      'SELECT id FROM cases WHERE bucket_id = ? ORDER BY id LIMIT 1 OFFSET ?',
      bucket.id,
      randomInt(bucket.size),
    )!;
  }
  for (;;) {
    const id = randomInt(lowest, highest + 1);
    if (store.value(PROBE, id, bucket.id)) return id;
  }
}

function anyCaseIn(store: Store, buckets: readonly Bucket[]): number {
  let place = randomInt(sizeOf(buckets));
  for (const bucket of buckets) {
    if (place < bucket.size) return anyCaseOf(store, bucket);
    place -= bucket.size;
  }
  throw new RangeError('The buckets hold fewer cases than their sizes say');
}

/** Draws the cases of some buckets without replacement, each remaining one as likely as any other. */
export class Urn {
  readonly #store: Store;
  readonly #buckets: readonly Bucket[];
  readonly #gone: Set<number>;
  #listed: number[] | undefined;

  /** `without` is left out from the start. */
  constructor(store: Store, buckets: readonly Bucket[], without: Iterable<{ id: number; bucketId: number }>) {
    this.#store = store;
    this.#buckets = buckets;
    const inside = [...without].filter(({ bucketId }) => buckets.some(({ id }) => id === bucketId));
    this.#gone = new Set(inside.map(({ id }) => id));
  }

  get remaining(): number {
    return sizeOf(this.#buckets) - this.#gone.size;
  }

  draw(): number {
    // Once most are gone, trying again until one is not would take longer than listing the rest.
    const id = this.remaining < this.#gone.size ? this.#drawFromList() : this.#drawByTrying();
    this.#gone.add(id);
    return id;
  }

  #drawByTrying(): number {
    for (;;) {
      const id = anyCaseIn(this.#store, this.#buckets);
      if (!this.#gone.has(id)) return id;
    }
  }

  #drawFromList(): number {
    this.#listed ??= this.#buckets
      .flatMap(({ id }) => this.#store.column<number>('SELECT id FROM cases WHERE bucket_id = ?', id))
      .filter((id) => !this.#gone.has(id));
    return this.#listed.splice(randomInt(this.#listed.length), 1)[0]!;
  }
}
