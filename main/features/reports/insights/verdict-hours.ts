import type { Store } from '#platform/store/store.ts';
import type { OutputEstimates } from '#shared/contracts/reports/insights.ts';
import { isoTime } from '#shared/contracts/values.ts';
import { HOUR_MS } from '#shared/units.ts';

const HOURS_SHOWN = 90 * 24;

const HOURS = `
  WITH hours AS (
    SELECT created_at / ${HOUR_MS} AS hour, sum(verdict = 'pass') AS passes, sum(verdict = 'fail') AS fails
    FROM judgments WHERE rubric_id = ? AND source = 'product' AND created_at <= ? GROUP BY 1)
  SELECT * FROM hours WHERE hour > (SELECT max(hour) FROM hours) - ${HOURS_SHOWN} ORDER BY hour`;

/** The product's verdicts by the hour. One dated further ahead than a fast clock explains waits for its time. */
export async function verdictHours(store: Store, rubricId: number): Promise<OutputEstimates['hours']> {
  const hours = await store.read<{ hour: number; passes: number; fails: number }>({
    sql: HOURS,
    values: [rubricId, Date.now() + HOUR_MS],
  });
  return hours.map(({ hour, passes, fails }) => ({ start: isoTime(hour * HOUR_MS), passes, fails }));
}
