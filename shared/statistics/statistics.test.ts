import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  bonettPrice,
  cohenKappa,
  compareGraders,
  estimateOutput,
  krippendorffAlpha,
  mcnemar,
  scoresOf,
  wilson,
} from './index.ts';

const rounded = (values) => values.map((value) => Number(value.toFixed(3)));
const NONE = { cases: 0, labels: 0, fails: 0 };

describe('worked values', () => {
  test.each([
    [23, 36, [0.476, 0.775]],
    [10, 10, [0.722, 1]],
    [0, 10, [0, 0.278]],
  ])('Wilson, %i of %i', (count, total, interval) => {
    expect(rounded(wilson(count, total))).toEqual(interval);
  });

  test('a recall of at least 0.90 takes 35 of 35', () => {
    expect(wilson(34, 34)[0]).toBeLessThan(0.9);
    expect(wilson(35, 35)[0]).toBeGreaterThan(0.9);
  });

  test("Cohen's kappa", () => {
    expect(cohenKappa({ tp: 583, fn: 89, fp: 137, tn: 679 })).toBeCloseTo(0.695, 3);
    expect(cohenKappa({ tp: 12, fn: 0, fp: 0, tn: 0 })).toBeNull();
    expect(cohenKappa({ tp: 0, fn: 12, fp: 0, tn: 0 })).toBe(0);
  });

  test('exact McNemar', () => {
    expect(mcnemar(5, 0)).toBeCloseTo(0.0625, 9);
    expect(rounded([mcnemar(6, 0), mcnemar(13, 3), mcnemar(3, 13), mcnemar(0, 0)])).toEqual([
      0.031, 0.021, 0.021, 1,
    ]);
    expect(mcnemar(50_310, 49_690)).toBeCloseTo(0.05, 2);
  });

  test('Bonett-Price', () => {
    expect(rounded(bonettPrice(10, 0, 36))).toEqual([0.105, 0.421]);
  });

  test("Krippendorff's alpha", () => {
    // Ten cases and two reviewers: 1 − 19 × 4 / (6 × 14).
    const splits = [
      { fails: 2, passes: 0 },
      { fails: 1, passes: 1, cases: 4 },
      { fails: 0, passes: 2, cases: 5 },
      { fails: 1, passes: 0, cases: 50 },
    ];
    expect(krippendorffAlpha(splits)).toBeCloseTo(0.095, 3);
    expect(krippendorffAlpha([{ fails: 3, passes: 0 }])).toBeNull();
  });

  test('weighting undoes the bias of labelling each verdict equally', () => {
    const { failRate, failRecall, escapedPerThousand } = estimateOutput({
      fail: { cases: 1000, labels: 45, fails: 27 },
      pass: { cases: 9000, labels: 45, fails: 2 },
      none: NONE,
    });
    expect(rounded([failRate.value, failRecall.value, escapedPerThousand.value])).toEqual([0.1, 0.6, 40]);
    expect(scoresOf({ tp: 27, fp: 18, fn: 2, tn: 43 }).failRecall).toBeCloseTo(0.93, 2);
  });
});

test('a ratio with nothing to count is null', () => {
  expect(scoresOf({ tp: 0, fp: 0, fn: 0, tn: 3 })).toMatchObject({
    agreement: 1,
    failRecall: null,
    failPrecision: null,
    kappa: null,
    intervals: { failRecall: null, failPrecision: null },
  });
});

test('nothing is estimated while a verdict has no label', () => {
  const labelled = { cases: 100, labels: 10, fails: 5 };
  expect(estimateOutput({ fail: labelled, pass: { ...NONE, cases: 900 }, none: NONE }).failRate).toBeNull();
  expect(estimateOutput({ fail: NONE, pass: NONE, none: labelled })).toMatchObject({
    failRate: { value: 0.5 },
    failRecall: null,
  });
});

test('an interval holds its own ratio', () => {
  fc.assert(
    fc.property(fc.nat(5000), fc.nat(5000), (count, rest) => {
      fc.pre(count + rest > 0);
      const [low, high] = wilson(count, count + rest);
      const values = [0, low, count / (count + rest), high, 1];
      expect(values).toEqual(values.toSorted((a, b) => a - b));
    }),
  );
});

describe('a comparison', () => {
  const side = (n, onlyB, onlyA) => ({ onlyB, onlyA, both: n - onlyB - onlyA, neither: 0 });

  test.each([
    ['better', false, '32 more catches and one more false alarm', side(103, 32, 0), side(172, 0, 1)],
    ['better', false, '80 false alarms cleared', side(103, 0, 0), side(172, 80, 0)],
    ['better', false, 'a sure loss of just 2 points', side(103, 32, 0), side(500, 0, 10)],
    ['worse', true, 'more catches and many false alarms', side(100, 41, 0), side(100, 0, 28)],
    ['worse', true, 'fewer false alarms and more misses', side(30, 0, 6), side(30, 9, 0)],
    ['worse', false, 'six more misses', side(1000, 0, 6), side(30, 3, 0)],
    ['too-early', false, 'five more catches', side(30, 5, 0), side(30, 0, 0)],
    ['too-early', false, 'a win and an unsure loss', side(30, 6, 0), side(30, 0, 3)],
  ])('is %s (trade-off: %s) with %s', (verdict, tradeOff, _name, fails, passes) => {
    const result = compareGraders(fails, passes);
    expect(result).toMatchObject({ verdict, tradeOff });
    expect(result.labelsNeeded !== null).toBe(verdict === 'too-early');
  });

  test.each([
    ['no flips', side(30, 0, 0)],
    ['flips that cancel out', side(30, 4, 4)],
    ['no cases', side(0, 0, 0)],
  ])('asks for no labels with %s', (_name, each) => {
    expect(compareGraders(each, each)).toMatchObject({ verdict: 'too-early', labelsNeeded: null });
  });

  test('asks for labels only if that many would change the verdict', () => {
    const anySide = fc.tuple(fc.nat(8), fc.nat(8), fc.nat(150));
    const grow = ([onlyB, onlyA, both], growth) => ({
      onlyB: Math.round(onlyB * growth),
      onlyA: Math.round(onlyA * growth),
      both: (onlyB + onlyA + both) * growth - Math.round(onlyB * growth) - Math.round(onlyA * growth),
      neither: 0,
    });
    fc.assert(
      fc.property(anySide, anySide, (fails, passes) => {
        const { labelsNeeded, ...now } = compareGraders(grow(fails, 1), grow(passes, 1));
        fc.pre(labelsNeeded !== null);
        const growth = 1 + labelsNeeded / (now.fails.n + now.passes.n);
        expect(compareGraders(grow(fails, growth), grow(passes, growth)).verdict).not.toBe('too-early');
      }),
      { seed: 1 },
    );
  });
});
