import type { Store } from '#platform/store/store.ts';
import type { OutputEstimates } from '#shared/contracts/reports/insights.ts';
import { estimateOutput, ratio, type Strata, type Stratum } from '#shared/statistics/index.ts';
import { bucketsMatching, sizeOf } from '#features/cases/index.ts';
import { randomLabelCounts } from '#features/review/index.ts';
import type { Rubric } from '#features/rubrics/index.ts';
import { verdictHours } from '../insights/verdict-history.ts';

/** What people would say of all of a rubric's cases. It reads only counters. */
export function estimatesOf(store: Store, rubric: Rubric): OutputEstimates {
  const drawn = randomLabelCounts(store, rubric.id);
  const buckets = bucketsMatching(store, rubric.projectId, { rubric: rubric.slug });
  const stratum = (product: keyof Strata): Stratum => {
    const inside = buckets.filter((bucket) => bucket.product === product);
    const cases = sizeOf(inside);
    // Where every case has a label, none was chosen over another.
    if (inside.some((bucket) => bucket.label === 'none')) return { cases, ...drawn[product] };
    return { cases, labels: cases, fails: sizeOf(inside.filter((bucket) => bucket.label === 'fail')) };
  };
  const strata = { fail: stratum('fail'), pass: stratum('pass'), none: stratum('none') };
  return {
    ...estimateOutput(strata),
    labels: strata.fail.labels + strata.pass.labels + strata.none.labels,
    productFailRate: ratio(strata.fail.cases, strata.fail.cases + strata.pass.cases),
    hours: verdictHours(store, rubric.id),
  };
}
