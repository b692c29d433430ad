import type { Results } from '#shared/contracts/benchmarks/runs.ts';
import { type Interval, seededRandom, wilson } from '#shared/statistics/index.ts';
import { RULES } from '../harness/definition.ts';

const SEED = 1;
const ROUNDING_NOISE = 1e-9;

/** The counts of one scored draw. */
export interface Tally {
  /** From 1 to k. */
  draw: number;
  bugs: number;
  caught: number;
  findings: number;
  valid: number;
}

type Headline = Pick<Results, 'f1Score' | 'recallAvgK' | 'precisionAvgK'>;

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Zero when there is nothing to average. */
export function mean(values: number[]): number {
  return values.length === 0 ? 0 : sum(values) / values.length;
}

export function harmonicMean(a: number, b: number): number {
  return a + b === 0 ? 0 : (2 * a * b) / (a + b);
}

/** Scores each of the k passes over the set, and averages them. `records` has each record's draws. */
export function headline(records: Tally[][], k: number): Headline {
  const passes = Array.from({ length: k }, () => ({ bugs: 0, caught: 0, findings: 0, valid: 0 }));
  for (const draws of records) {
    for (const tally of draws) {
      const pass = passes[tally.draw - 1]!;
      pass.bugs += tally.bugs;
      pass.caught += tally.caught;
      pass.findings += tally.findings;
      pass.valid += tally.valid;
    }
  }
  const recallAvgK = mean(passes.filter(({ bugs }) => bugs > 0).map(({ caught, bugs }) => caught / bugs));
  const precisionAvgK = mean(
    passes.filter(({ findings }) => findings > 0).map(({ valid, findings }) => valid / findings),
  );
  return { f1Score: harmonicMean(precisionAvgK, recallAvgK), recallAvgK, precisionAvgK };
}

/** A percentile bootstrap over whole records, since the draws of one record are not independent. */
export function intervals(records: Tally[][], k: number): Results['intervals'] {
  if (records.length === 0) return null;
  const random = seededRandom(SEED);
  const pickRecord = (): Tally[] => records[Math.floor(random() * records.length)]!;
  const samples = Array.from({ length: RULES.resamples }, () => headline(records.map(pickRecord), k));
  const observed = headline(records, k);

  function intervalOf(figure: keyof Headline): Interval {
    const values = samples.map((sample) => sample[figure]);
    const low = percentile(values, 0.025);
    const high = percentile(values, 0.975);
    if (high - low > ROUNDING_NOISE) return [low, high];
    // When every record fares alike, resampling would claim certainty.
    const successes = observed[figure] * records.length;
    return wilson(successes, records.length)!;
  }
  return {
    f1Score: intervalOf('f1Score'),
    recallAvgK: intervalOf('recallAvgK'),
    precisionAvgK: intervalOf('precisionAvgK'),
  };
}

/** By nearest rank. Zero when there are no values. */
export function percentile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const rank = Math.ceil(share * sorted.length);
  return sorted[rank - 1] ?? 0;
}
