import type { Store } from '#platform/store/store.ts';
import type { OutputEstimates } from '#shared/contracts/reports/insights.ts';
import { isoTime } from '#shared/contracts/values.ts';
import { HOUR_MS } from '#shared/units.ts';

const HOURS_SHOWN = 90 * 24;

const VERDICTS = "judgments WHERE rubric_id = :rubricId AND source = 'product' AND created_at <= :until";

const HOURS = `
  SELECT created_at / ${HOUR_MS} AS hour, sum(verdict = 'pass') AS passes, sum(verdict = 'fail') AS fails
  FROM ${VERDICTS}
    AND created_at >= (SELECT (max(created_at) / ${HOUR_MS} + 1 - ${HOURS_SHOWN}) * ${HOUR_MS} FROM ${VERDICTS})
  GROUP BY 1 ORDER BY 1`;

/** The product's verdicts by the hour. One dated further ahead than a fast clock explains waits for its time. */
export async function verdictHours(store: Store, rubricId: number): Promise<OutputEstimates['hours']> {
  const hours = await store.read<{ hour: number; passes: number; fails: number }>({
    sql: HOURS,
    values: [{ rubricId, until: Date.now() + HOUR_MS }],
  });
  return hours.map(({ hour, passes, fails }) => ({ start: isoTime(hour * HOUR_MS), passes, fails }));
}
