import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import type { CaseFilter } from '#shared/contracts/cases/cases.ts';
import { requireRubric } from '#features/rubrics/index.ts';
import type { CaseRecord, Filing } from './records.ts';

export interface Bucket extends Filing {
  id: number;
  size: number;
}

const BUCKET = 'SELECT id, rubric_id AS rubricId, standing, label, product, regrade, size FROM buckets';

/** Counts one more case in the bucket for this filing, and returns its id. */
export function enterBucket(store: Store, projectId: number, filing: Filing): number {
  const key = [filing.rubricId, filing.standing, filing.label, filing.product, filing.regrade];
  const id =
    store.value<number>(
      'SELECT id FROM buckets WHERE rubric_id = ? AND standing = ? AND label = ? AND product = ? AND regrade = ?',
      ...key,
    ) ??
    store.insert(
      'INSERT INTO buckets (project_id, rubric_id, standing, label, product, regrade) VALUES (?, ?, ?, ?, ?, ?)',
      projectId,
      ...key,
    );
  store.run('UPDATE buckets SET size = size + 1 WHERE id = ?', id);
  return id;
}

export function leaveBucket(store: Store, id: number): void {
  store.run('UPDATE buckets SET size = size - 1 WHERE id = ?', id);
}

export type Refiling = Partial<
  Filing & Pick<CaseRecord, 'revision' | 'revisionId' | 'labelId' | 'productId' | 'regradeId'>
>;

/** Inside a write: the one way to change a case's row. `record` must have been read in this write. */
export function refile({ store, events }: Platform, record: CaseRecord, change: Refiling): CaseRecord {
  const next = { ...record, ...change };
  leaveBucket(store, record.bucketId);
  next.bucketId = enterBucket(store, record.projectId, next);
  store.run(
    'UPDATE cases SET rubric_id = ?, bucket_id = ?, revision = ?, label_id = ?, product_id = ?, regrade_id = ? WHERE id = ?',
    next.rubricId,
    next.bucketId,
    next.revision,
    next.labelId,
    next.productId,
    next.regradeId,
    next.id,
  );
  events.publish(record.projectId, 'cases');
  return next;
}

/** The buckets that hold the cases of a filter, leaving its search aside. */
export function bucketsMatching(store: Store, projectId: number, filter: CaseFilter = {}): Bucket[] {
  const buckets = filter.rubric
    ? store.all<Bucket>(
        `${BUCKET} WHERE rubric_id = ? AND size > 0`,
        requireRubric(store, projectId, filter.rubric).id,
      )
    : store.all<Bucket>(`${BUCKET} WHERE project_id = ? AND size > 0`, projectId);
  return buckets.filter(
    (bucket) =>
      (['label', 'product', 'regrade', 'standing'] as const).every(
        (field) => !filter[field] || filter[field] === bucket[field],
      ) &&
      (!filter.disagree || disagrees(bucket, filter.disagree)),
  );
}

function disagrees(bucket: Bucket, pair: NonNullable<CaseFilter['disagree']>): boolean {
  const verdicts = (pair.split('-') as ('label' | 'product' | 'regrade')[]).map((side) => bucket[side]);
  return verdicts.includes('pass') && verdicts.includes('fail');
}

export function sizeOf(buckets: readonly Bucket[]): number {
  return buckets.reduce((sum, bucket) => sum + bucket.size, 0);
}
