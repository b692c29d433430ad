import type { ComparisonResult } from '../contracts/reports/comparisons.ts';
import { counted, percent } from '../statistics/index.ts';

type Result = Omit<ComparisonResult, 'sentence'>;

const VERDICT_NAMES = { better: 'Better', worse: 'Worse', 'too-early': 'Too early to say' };

export function verdictName({ verdict, tradeOff }: Result): string {
  return tradeOff ? 'A trade-off' : VERDICT_NAMES[verdict];
}

export function isMostlyUnjudged({ fails, passes, leftOut }: Result): boolean {
  return leftOut.unjudged > fails.n + passes.n + leftOut.seen;
}

function describeFlips({ fails, passes, scores: { a, b } }: Result): string[] {
  if (fails.n + passes.n === 0) return ['No case was judged by both, apart from any that rules came from.'];
  const sentences = [
    `It catches ${counted(fails.onlyB, 'fail')} that the baseline misses, and misses ${fails.onlyA} that it catches.`,
    `It raises ${counted(passes.onlyA, 'new false alarm')} and clears ${passes.onlyB}.`,
  ];
  if (a.failPrecision !== null && b.failPrecision !== null) {
    sentences.push(`Fail precision goes from ${percent(a.failPrecision)} to ${percent(b.failPrecision)}.`);
  }
  return sentences;
}

function advise(result: Result): string[] {
  const { verdict, labelsNeeded, fails, passes } = result;
  if (isMostlyUnjudged(result)) {
    return ['Most cases have no verdict, so Retry them first, with another judge if this one keeps failing.'];
  }
  if (labelsNeeded !== null) {
    return [`At these rates, comparing on about ${counted(labelsNeeded, 'more label')} would decide it.`];
  }
  const isLevel = verdict === 'too-early' && fails.n + passes.n > 0;
  return isLevel ? ['The two are so close that, at these rates, further labels would not part them.'] : [];
}

/** What changed between the baseline and the candidate, and what to do next. */
export function explainComparison(result: Result): string {
  return [...describeFlips(result), ...advise(result)].join(' ');
}
