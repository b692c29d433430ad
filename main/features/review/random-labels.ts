import type { Store } from '#platform/store/store.ts';
import type { Verdict } from '#shared/contracts/values.ts';
import type { CaseRecord } from '#features/cases/index.ts';
import type { LabelRow } from './history.ts';

/** The queues that draw uniformly, overall or within each of the product's verdicts. */
const RANDOM_QUEUES = new Set<string | null>(['random', 'balanced']);

export type RandomLabelCounts = Record<Verdict | 'none', { labels: number; fails: number }>;

/**
 * Inside a write. A case stays in the sample when a second reviewer or an adjudicator labels it
 * too: leaving those out would drop just the hard cases.
 */
export function recordDraw(store: Store, record: CaseRecord, liveLabels: readonly LabelRow[]): void {
  store.run('DELETE FROM drawn_cases WHERE case_id = ?', record.id);
  if (!liveLabels.some((label) => RANDOM_QUEUES.has(label.queue))) return;
  store.run(
    'INSERT INTO drawn_cases (case_id, project_id, bucket_id) VALUES (?, ?, ?)',
    record.id,
    record.projectId,
    record.bucketId,
  );
}

/** The counting labels of the cases that were drawn at random, by the product's verdict. */
export function randomLabelCounts(store: Store, rubricId: number): RandomLabelCounts {
  const counts: RandomLabelCounts = {
    pass: { labels: 0, fails: 0 },
    fail: { labels: 0, fails: 0 },
    none: { labels: 0, fails: 0 },
  };
  const rows = store.all<{ product: Verdict | 'none'; label: Verdict; size: number }>(
    `SELECT b.product, b.label, d.size FROM buckets b JOIN drawn_counts d ON d.bucket_id = b.id
     WHERE b.rubric_id = ?`,
    rubricId,
  );
  for (const { product, label, size } of rows) {
    counts[product].labels += size;
    if (label === 'fail') counts[product].fails += size;
  }
  return counts;
}
