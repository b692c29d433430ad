import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import { isoTime } from '#shared/contracts/values.ts';
import type { OutputEstimates } from '#shared/contracts/reports/insights.ts';
import { HOUR_MS } from '#shared/units.ts';

const HOURS_SHOWN = 90 * 24;
const BATCH = 250;

const UNCOUNTED = `
  SELECT counted_through AS after, min(counted_through + ${BATCH}, (SELECT max(id) FROM judgments)) AS through
  FROM verdict_progress WHERE counted_through < (SELECT max(id) FROM judgments)`;

const COUNT = `
  INSERT INTO verdict_hours (project_id, rubric_id, hour, passes, fails)
  SELECT j.project_id, r.rubric_id, j.created_at / ${HOUR_MS}, sum(j.verdict = 'pass'), sum(j.verdict = 'fail')
  FROM judgments j CROSS JOIN revisions r ON r.id = j.revision_id
  WHERE j.id > :after AND j.id <= :through AND j.source = 'product'
  GROUP BY 2, 3
  ON CONFLICT DO UPDATE SET passes = passes + excluded.passes, fails = fails + excluded.fails`;

/** Counts the verdicts logged since the last call. It runs behind logging, so as not to slow it. */
export async function countNewVerdicts({ store, events }: Platform, signal: AbortSignal): Promise<void> {
  const countBatch = (): boolean => {
    const range = store.get<{ after: number; through: number }>(UNCOUNTED);
    if (!range) return false;
    if (store.run(COUNT, range) > 0) events.publish(null, 'verdict-counts');
    store.run('UPDATE verdict_progress SET counted_through = ?', range.through);
    return range.through - range.after === BATCH;
  };
  while (!signal.aborted && store.get(UNCOUNTED)) await store.write(countBatch, { priority: 'low' });
}

export function verdictHours(store: Store, rubricId: number): OutputEstimates['hours'] {
  return store
    .all<{ hour: number; passes: number; fails: number }>(
      `SELECT hour, passes, fails FROM verdict_hours WHERE rubric_id = :rubricId
       AND hour > (SELECT max(hour) FROM verdict_hours WHERE rubric_id = :rubricId) - ${HOURS_SHOWN} ORDER BY hour`,
      { rubricId },
    )
    .map(({ hour, passes, fails }) => ({ start: isoTime(hour * HOUR_MS), passes, fails }));
}
