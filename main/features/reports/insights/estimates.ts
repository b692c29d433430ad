import type { Store } from '#platform/store/store.ts';
import type { OutputEstimates } from '#shared/contracts/reports/insights.ts';
import { type CaseGroup, estimateOutput, ratio, type Strata, weighLabels } from '#shared/statistics/index.ts';
import type { Rubric } from '#features/rubrics/index.ts';
import { verdictHours } from './verdict-hours.ts';

/** SQL for whether a label came from a queue that draws evenly, overall or within each of the product's verdicts. */
export const IS_DRAW = "queue IN ('random', 'balanced')";

/** Moves a time back to just after the draw before it, so that all that happened between two draws is alike. */
const sinceDraw = (time: string): string =>
  `(SELECT ifnull(max(created_at) + 1, 0) FROM labels WHERE rubric_id = :rubric AND ${IS_DRAW} AND created_at < ${time})`;

/**
 * A case counts with the label that stands, and is placed by its first. A drawn case stays drawn
 * when its label is corrected, since leaving those out would drop just the hard cases. One whose
 * picked label was withdrawn comes back within reach of the draws at that time.
 */
const HISTORIES = `
  WITH returned AS (
    SELECT revision_id, max(withdrawn_at) AS at FROM labels
    WHERE rubric_id = :rubric AND withdrawn_at IS NOT NULL AND (${IS_DRAW}) IS NOT true GROUP BY 1)
  SELECT c.product, iif(${IS_DRAW}, l.id, NULL) AS drawId,
    ${sinceDraw('max(c.logged_at, ifnull(returned.at, 0))')} AS loggedAt,
    CASE WHEN ${IS_DRAW} THEN l.created_at WHEN l.id IS NOT NULL THEN ${sinceDraw('l.created_at')} END AS labelledAt,
    count(*) AS cases, sum(c.label = 'fail') AS fails
  FROM cases c
  LEFT JOIN returned ON returned.revision_id = c.revision_id
  LEFT JOIN labels l ON l.id = iif(c.label = 'none', NULL, (
    SELECT id FROM labels WHERE case_id = c.id AND revision_id = c.revision_id AND (withdrawn_at IS NULL OR ${IS_DRAW})
    ORDER BY created_at, id))
  WHERE c.rubric_id = :rubric GROUP BY 1, 2, 3, 4`;

type History = Omit<CaseGroup, 'isDrawn'> & { product: keyof Strata; drawId: number | null };

/** What people would say of all of a rubric's cases. */
export async function estimatesOf(store: Store, rubric: Rubric): Promise<OutputEstimates> {
  const [histories, hours] = await Promise.all([
    store.read<History>({ sql: HISTORIES, values: [{ rubric: rubric.id }] }),
    verdictHours(store, rubric.id),
  ]);
  const groups = histories.map((history) => ({ ...history, isDrawn: history.drawId !== null }));
  const weigh = (product: keyof Strata) => weighLabels(groups.filter((group) => group.product === product));
  const [fail, pass, none] = [weigh('fail'), weigh('pass'), weigh('none')];
  const estimates = estimateOutput({ fail, pass, none });
  // Cases with no verdict are left out until they can be estimated.
  const hasNone = estimates.cases > fail.cases + pass.cases;
  const labelled = groups.filter(
    (group) => group.labelledAt !== null && (hasNone || group.product !== 'none'),
  );
  const labels = labelled.filter((group) => group.isDrawn).length;
  return {
    ...estimates,
    labels,
    picked: labelled.reduce((sum, group) => sum + group.cases, 0) - labels,
    unreached: fail.unreached + pass.unreached + (hasNone ? none.unreached : 0),
    productFailRate: ratio(fail.cases, fail.cases + pass.cases),
    hours,
  };
}
