import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import { seededRandom } from '#shared/statistics/index.ts';
import type { Rubric } from '#features/rubrics/index.ts';
import type { Pool } from './pools.ts';

export function overlapOf(store: Store, rubricId: number): number {
  return store.value<number>('SELECT overlap FROM review_settings WHERE rubric_id = ?', rubricId) ?? 0;
}

/** Inside a write. */
export function saveOverlap({ store, events }: Platform, rubric: Rubric, overlap: number): void {
  store.run(
    'INSERT OR REPLACE INTO review_settings (rubric_id, project_id, overlap) VALUES (?, ?, ?)',
    rubric.id,
    rubric.projectId,
    overlap,
  );
  events.publish(rubric.projectId, 'review');
}

/** The lot is tied to the revision, so that undoing and labelling again does not cast it anew. */
export function fallsInOverlap(store: Store, rubricId: number, revisionId: number): boolean {
  return seededRandom(revisionId)() < overlapOf(store, rubricId);
}

// Two ranges, so that a reviewer's own cases are never stepped over one by one.
const WAITING_FOR_PERSON = `
  SELECT case_id FROM second_opinions WHERE rubric_id = @rubricId AND person_id < @personId
  UNION ALL SELECT case_id FROM second_opinions WHERE rubric_id = @rubricId AND person_id > @personId`;

/** The cases on which this person could give the second label. */
export function overlapPool(store: Store, rubricId: number, personId: number): Pool {
  const who = { rubricId, personId };
  const size = store.value<number>(`SELECT count(*) FROM (${WAITING_FOR_PERSON})`, who)!;
  return {
    size,
    holds: ({ id }) =>
      size > 0 &&
      store.value('SELECT 1 FROM second_opinions WHERE case_id = ? AND person_id != ?', id, personId) === 1,
    *draws(without) {
      const chance = overlapOf(store, rubricId) || 1;
      const waiting = store.column<number>(`${WAITING_FOR_PERSON} LIMIT @limit`, {
        ...who,
        limit: without.size + 100,
      });
      for (const caseId of waiting) if (!without.has(caseId)) yield { caseId, chance };
    },
  };
}
