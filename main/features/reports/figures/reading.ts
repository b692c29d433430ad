import type { Column } from '#shared/contracts/reports/reports.ts';
import { counted, percent, type Scores } from '#shared/statistics/index.ts';

const LOW = 0.8;
const CLEAR_GAP = 0.1;
const FEW_FAILS = 20;

export interface Evidence {
  humanFails: number;
  /** Whether the judge was asked, and gave no verdict on most cases. */
  isMostlyUnjudged: boolean;
  recall: Record<Column, number | null>;
  scores: Record<Column, Scores>;
  /** On the cases that both judged. */
  shared: Record<Column, Scores>;
}

const isLow = (share: number | null): boolean => share !== null && share < LOW;

function diagnose({ recall: { product, regrade }, scores, shared }: Evidence): string {
  if (isLow(regrade) && (product === null || isLow(product))) {
    const subject = product === null ? "The regrade's recall is" : 'Both recalls are';
    return `${subject} low, so the rules miss what your reviewers reject: fail those cases with reasons, and the rules follow.`;
  }
  const gap = (shared.regrade.failRecall ?? 0) - (shared.product.failRecall ?? 0);
  // A judge that fails everything also catches more.
  if (gap >= CLEAR_GAP && scores.regrade.agreement! >= scores.product.agreement!) {
    return "The regrade catches more than the product, so the rubric is right but your product's check applies it poorly: look at its prompt or model.";
  }
  if (isLow(product)) {
    return `The product's fail recall is low, so rejects get through today: it passes ${percent(1 - product!)} of what people fail.`;
  }
  const noisy = (['product', 'regrade'] as const).find((column) => isLow(scores[column].failPrecision));
  if (noisy) {
    return `The ${noisy}'s fail precision is low, so it raises false alarms and good work gets redone: people passed ${percent(1 - scores[noisy].failPrecision!)} of what it failed.`;
  }
  if (isLow(regrade))
    return "The product does well, but Assay's judge misses fails with the same rules: try another judge model.";
  return `The grader agrees well with your reviewers: its fail recall and precision are both at least ${percent(LOW)}.`;
}

/** Says which of the usual readings fits a report. */
export function readingOf(evidence: Evidence): string {
  const { humanFails, recall } = evidence;
  if (evidence.isMostlyUnjudged)
    return 'The judge gave no verdict on most cases, so Retry them, with another judge if this one keeps failing.';
  if (humanFails === 0)
    return 'No case here is labelled a fail, so recall cannot be measured: label a few dozen of each kind.';
  if (recall.product === null && recall.regrade === null)
    return 'No grader has judged the labelled fails yet.';
  const caution =
    humanFails < FEW_FAILS
      ? ` This rests on ${counted(humanFails, 'labelled fail')}, so take it as a hint.`
      : '';
  return diagnose(evidence) + caution;
}
