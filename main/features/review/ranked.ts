import type { Reader } from '#platform/store/reader.ts';
import type { Tx } from '#platform/store/tx.ts';
import type { Rubric } from '#features/rubrics/index.ts';

/** The list is read whole at each draw, and nobody labels more than this at one sitting. */
const RANKED_LIMIT = 2000;

export interface RankedQueue {
  /** Recorded with each label, and used in `/review?queue=`. It must differ from Assay's own queues. */
  name: string;
  title: string;
  /** One sentence for the reviewer, which must not hint at a verdict. */
  about: string;
  /** First to review first. Those that are labelled, or no longer current, are passed over. */
  revisionIds: readonly number[];
}

/** Offers reviewers a ranked list of cases, in place of the last one of that name. */
export function offerRankedQueue(tx: Tx, rubric: Rubric, queue: RankedQueue): void {
  tx.run(
    'INSERT OR REPLACE INTO ranked_queues (rubric_id, name, project_id, title, about, revisions) VALUES (?, ?, ?, ?, ?, ?)',
    rubric.id,
    queue.name,
    rubric.projectId,
    queue.title,
    queue.about,
    JSON.stringify(queue.revisionIds.slice(0, RANKED_LIMIT)),
  );
  tx.publish(rubric.projectId, 'review');
}

export function rankedQueuesOf(store: Reader, rubric: Rubric): RankedQueue[] {
  return store
    .all<Omit<RankedQueue, 'revisionIds'> & { revisions: string }>(
      'SELECT name, title, about, revisions FROM ranked_queues WHERE rubric_id = ?',
      rubric.id,
    )
    .map(({ revisions, ...queue }) => ({ ...queue, revisionIds: JSON.parse(revisions) as number[] }));
}
