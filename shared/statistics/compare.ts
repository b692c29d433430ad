import { bonettPrice, type Interval, ratio } from './intervals.ts';

const SIGNIFICANCE = 0.05;
/** How far a better grader may fall behind on the side that it does not win. */
const TOLERANCE = 0.02;
/** Further labels are counted in these steps, and no further than anyone would label. */
const LABEL_STEP = 10;
const MOST_LABELS = 20_000;

/** Which of two graders was right, on the cases of one human verdict that both judged. */
export interface Paired {
  both: number;
  onlyA: number;
  onlyB: number;
  neither: number;
}

export interface SideResult extends Paired {
  n: number;
  p: number;
  /** B's share right, less A's. */
  difference: number | null;
  interval: Interval | null;
}

export interface Comparison {
  verdict: 'better' | 'worse' | 'too-early';
  /** Whether B is worse although it wins a side. */
  tradeOff: boolean;
  fails: SideResult;
  passes: SideResult;
  /** How many further labels would change a verdict of too early, at today's rates. Null if none would. */
  labelsNeeded: number | null;
}

export const emptyPaired = (): Paired => ({ both: 0, onlyA: 0, onlyB: 0, neither: 0 });

/** The two-sided p of the exact McNemar test. */
export function mcnemar(onlyB: number, onlyA: number): number {
  const flips = onlyB + onlyA;
  // In logarithms, since 2^-flips underflows past about a thousand.
  let logTerm = -flips * Math.LN2;
  let tail = Math.exp(logTerm);
  for (let count = 1; count <= Math.min(onlyA, onlyB); count++) {
    logTerm += Math.log((flips - count + 1) / count);
    tail += Math.exp(logTerm);
  }
  return Math.min(1, 2 * tail);
}

function testSide(paired: Paired): SideResult {
  const { both, onlyA, onlyB, neither } = paired;
  const n = both + onlyA + onlyB + neither;
  const interval = bonettPrice(onlyB, onlyA, n);
  return { ...paired, n, p: mcnemar(onlyB, onlyA), difference: ratio(onlyB - onlyA, n), interval };
}

const wins = (side: SideResult): boolean => side.p < SIGNIFICANCE && side.onlyB > side.onlyA;
const loses = (side: SideResult): boolean => side.p < SIGNIFICANCE && side.onlyB < side.onlyA;
const keepsUp = (side: SideResult): boolean => (side.difference ?? 0) >= -TOLERANCE;

function verdictOf(sides: readonly SideResult[]): Comparison['verdict'] {
  if (sides.some(wins) && sides.every(keepsUp)) return 'better';
  return sides.some(loses) ? 'worse' : 'too-early';
}

/** The side as it would test with `growth` times the cases. Rounding never favours the leader. */
function grown(side: SideResult, growth: number): SideResult {
  const ahead = Math.floor(growth * Math.max(side.onlyA, side.onlyB));
  const behind = Math.ceil(growth * Math.min(side.onlyA, side.onlyB));
  return { ...side, p: mcnemar(ahead, behind) };
}

function labelsToDecide(sides: readonly SideResult[]): number | null {
  const labels = sides.reduce((sum, side) => sum + side.n, 0);
  if (labels === 0) return null;
  for (let more = LABEL_STEP; more <= MOST_LABELS; more += LABEL_STEP * Math.ceil(more / 200)) {
    const growth = (labels + more) / labels;
    if (verdictOf(sides.map((side) => grown(side, growth))) !== 'too-early') return more;
  }
  return null;
}

/** Whether grader B is better than A, from the cases that people failed and those that they passed. */
export function compareGraders(humanFails: Paired, humanPasses: Paired): Comparison {
  const fails = testSide(humanFails);
  const passes = testSide(humanPasses);
  const verdict = verdictOf([fails, passes]);
  return {
    verdict,
    tradeOff: verdict === 'worse' && (wins(fails) || wins(passes)),
    fails,
    passes,
    labelsNeeded: verdict === 'too-early' ? labelsToDecide([fails, passes]) : null,
  };
}
