import { expect, test } from 'vitest';
import { estimateOutput, seededRandom, weighLabels } from './index.ts';

/** A rubric's cases as they are logged, searched and drawn. Half of the fails can be found by a search. */
function workspace(random) {
  const cases = [];
  let clock = 0;
  const open = () => cases.filter((each) => each.labelledAt === null);
  const anyOf = (list) => list[Math.floor(random() * list.length)];
  function label(each, isDrawn) {
    Object.assign(each, { isDrawn, labelledAt: ++clock });
  }
  const stratum = (product) =>
    weighLabels(
      cases
        .filter((each) => each.product === product)
        .map((each) => ({ ...each, cases: 1, fails: Number(each.isBad && each.labelledAt !== null) })),
    );
  return {
    log(count, failRate, isJudged = false) {
      for (let index = 0; index < count; index++) {
        const isBad = random() < failRate;
        const verdict = random() < (isBad ? 0.6 : 0.05) ? 'fail' : 'pass';
        const product = isJudged ? verdict : 'none';
        const isFound = isBad && random() < 0.5;
        cases.push({ isBad, isFound, product, loggedAt: ++clock, labelledAt: null });
      }
    },
    search(count) {
      const found = open().filter((each) => each.isFound);
      for (const each of found.slice(0, count)) label(each, false);
    },
    draw(count, isBalanced = false) {
      for (let turn = 0; turn < count; turn++) {
        const pools = isBalanced ? [...Map.groupBy(open(), (each) => each.product).values()] : [open()];
        label(anyOf(anyOf(pools)), true);
      }
    },
    truth: () => cases.filter((each) => each.isBad).length / cases.length,
    estimate: () => estimateOutput({ fail: stratum('fail'), pass: stratum('pass'), none: stratum('none') }),
  };
}

const STORIES = {
  'searches and draws take turns'(cases) {
    cases.log(500, 0.25);
    for (let round = 0; round < 4; round++) {
      cases.draw(20);
      cases.search(12);
    }
  },
  'the draws are balanced by verdict'(cases) {
    cases.log(500, 0.25, true);
    for (let round = 0; round < 4; round++) {
      cases.search(12);
      cases.draw(25, true);
    }
  },
  'better cases are logged later'(cases) {
    cases.log(100, 0.6);
    cases.search(15);
    cases.draw(40);
    cases.log(500, 0.15);
    cases.search(15);
    cases.draw(60);
  },
};

test.each(Object.keys(STORIES))('the fail rate has no bias, and its interval holds, when %s', (story) => {
  const runs = 300;
  const random = seededRandom(2027);
  let error = 0;
  let covered = 0;
  for (let run = 0; run < runs; run++) {
    const cases = workspace(random);
    STORIES[story](cases);
    const { value, interval } = cases.estimate().failRate;
    error += value - cases.truth();
    if (interval[0] <= cases.truth() && cases.truth() <= interval[1]) covered++;
  }
  // Chance alone leaves about 0.002. Leaving the searched cases out would cost 0.04.
  expect(Math.abs(error / runs)).toBeLessThan(0.006);
  expect(covered / runs).toBeGreaterThanOrEqual(0.93);
});

const NONE = weighLabels([]);
const failRateOf = (groups) => estimateOutput({ fail: NONE, pass: NONE, none: weighLabels(groups) }).failRate;
const unlabelled = (cases, loggedAt = 0) => ({ cases, fails: 0, loggedAt, labelledAt: null });
const picked = (cases, fails, labelledAt) => ({ cases, fails, loggedAt: 0, labelledAt });
/** Ninety draws, of which the first nine fail. */
const DRAWS = Array.from({ length: 90 }, (_, at) => ({ ...picked(1, Number(at < 9), at), isDrawn: true }));

test('searched cases count as themselves, and the draws estimate the rest', () => {
  const groups = [picked(100, 100, 0), ...DRAWS, unlabelled(810)];
  expect(failRateOf(groups).value).toBeCloseTo(0.19, 9);
  expect(failRateOf([...groups, unlabelled(5000, 90)]).value).toBeCloseTo(0.19, 9);
});

test('the fail rate is never less than the labels show, and is exact once every case has one', () => {
  expect(failRateOf([...DRAWS, picked(200, 200, 90), unlabelled(710)]).interval[0]).toBe(0.209);
  expect(failRateOf([...DRAWS, picked(910, 291, 90)])).toEqual({ value: 0.3, interval: [0.3, 0.3] });
  expect(failRateOf([picked(10, 3, 0)]).value).toBe(0.3);
  expect(failRateOf([picked(10, 3, 0), unlabelled(1)])).toBeNull();
});
