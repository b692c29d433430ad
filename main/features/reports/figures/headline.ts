import type { Headline } from '#shared/contracts/reports/page.ts';
import type { Column } from '#shared/contracts/reports/reports.ts';
import {
  counted,
  type Estimate,
  estimateOf,
  estimateOutput,
  percent,
  type Scores,
  type Stratum,
  wilson,
} from '#shared/statistics/index.ts';
import { readingOf } from './reading.ts';
import { count, isVerdict, scoreColumns, type Tally } from './tallies.ts';

/** How many of a rubric's cases have each product verdict. */
export type Population = Record<Tally['stratum'], number>;

/** A smaller difference between the labelled cases and all cases moves recall too little to mention. */
const NOTABLE_SKEW = 0.05;

export function sharedColumns(tallies: readonly Tally[]): Record<Column, Scores> {
  return scoreColumns(tallies.filter(({ product, regrade }) => isVerdict(product) && isVerdict(regrade)));
}

function weightedRecall(tallies: readonly Tally[], population: Population, column: Column): Estimate | null {
  const usable = tallies.filter(
    (tally) =>
      tally.random && isVerdict(tally[column]) && (column === 'regrade' || tally.product === tally.stratum),
  );
  const stratum = (name: Tally['stratum']): Stratum => {
    const inside = usable.filter((tally) => tally.stratum === name);
    const fails = inside.filter((tally) => tally.label === 'fail');
    const caught = column === 'regrade' ? count(fails, (tally) => tally.regrade === 'fail') : undefined;
    return { cases: population[name], labels: count(inside), fails: count(fails), caught };
  };
  return estimateOutput({ fail: stratum('fail'), pass: stratum('pass'), none: stratum('none') }).failRecall;
}

/** Says so if the labelled cases hold clearly more, or fewer, of the product's fails than all cases do. */
function describeSkew(tallies: readonly Tally[], population: Population): string | undefined {
  const failed = count(tallies, (tally) => tally.stratum === 'fail');
  const judged = count(tallies, (tally) => tally.stratum !== 'none');
  const interval = wilson(failed, judged);
  const overall = population.fail / (population.fail + population.pass);
  const isSkewed = interval && (overall < interval[0] || overall > interval[1]);
  if (!isSkewed || Math.abs(failed / judged - overall) < NOTABLE_SKEW) return undefined;
  return `The product failed ${percent(failed / judged)} of these labelled cases but ${percent(overall)} of all cases, which makes the plain recall read too ${failed / judged > overall ? 'high' : 'low'}.`;
}

/** The least biased recall that a report's labels allow, and why it differs from the plain one. */
export function headlineOf(all: readonly Tally[], population: Population): Headline {
  const unseen = all.filter((tally) => !tally.seen);
  const scores = scoreColumns(unseen);
  const seen = count(all) - count(unseen);
  const notes: string[] = [];
  let basis: Headline['basis'] = seen > 0 ? 'unseen' : 'all';
  let product = estimateOf(scores.product, 'failRecall');
  let regrade = estimateOf(scores.regrade, 'failRecall');
  if (seen > 0) {
    notes.push(
      `These figures leave out ${counted(seen, 'case')} that this version's rules came from, since a rule flatters itself on the case that it was written for.`,
    );
  }
  const skew = describeSkew(unseen, population);
  if (skew) {
    const weighted = [
      weightedRecall(unseen, population, 'product'),
      weightedRecall(unseen, population, 'regrade'),
    ];
    const canWeight = (product || regrade) && (!product || weighted[0]) && (!regrade || weighted[1]);
    if (canWeight) [basis, product = null, regrade = null] = ['weighted', ...weighted] as const;
    notes.push(
      canWeight
        ? `${skew} The leading recall uses only labels drawn at random, weighted back to all cases. The other figures are not weighted.`
        : `${skew} Label from the Random or Balanced queue, and Assay will correct for it.`,
    );
  }
  const shared = sharedColumns(unseen);
  const reading = readingOf({
    humanFails: count(unseen, (tally) => tally.label === 'fail'),
    recall: { product: product?.value ?? null, regrade: regrade?.value ?? null },
    scores,
    gap: shared.regrade.failRecall === null ? null : shared.regrade.failRecall - shared.product.failRecall!,
  });
  return { basis, product, regrade, reading, notes };
}
