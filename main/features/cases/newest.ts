import type { Reader } from '#platform/store/reader.ts';
import type { Bucket } from './buckets.ts';

export interface Page {
  limit: number;
  /** Only cases older than the one with this id. */
  before?: number;
}

/** As a JSON array, for SQL. */
export function idsOf(buckets: readonly Bucket[]): string {
  return JSON.stringify(buckets.map((bucket) => bucket.id));
}

/** The ids of the cases in these buckets, newest first. */
export function newestIn(reader: Reader, buckets: readonly Bucket[], page: Page): number[] {
  return newestInIds(reader, idsOf(buckets), page);
}

export function newestInIds(
  reader: Reader,
  bucketIds: string,
  { limit, before = Number.MAX_SAFE_INTEGER }: Page,
): number[] {
  // SQLite leaves each bucket as soon as its next case is too old for the page.
  return reader.column<number>(
    `SELECT id FROM cases INDEXED BY cases_by_bucket
     WHERE bucket_id IN (SELECT value FROM json_each(?)) AND id < ? ORDER BY id DESC LIMIT ?`,
    bucketIds,
    before,
    limit,
  );
}
