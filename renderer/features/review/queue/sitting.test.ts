import { expect, test } from 'vitest';
import {
  askFor,
  dealt,
  labelled,
  leftIn,
  msPerLabel,
  NEW_SITTING,
  skippedOne,
  stepped,
  undone,
} from './sitting.ts';

function answer(sitting, asked, offered: number[], { lost = [] as number[], left = 100 } = {}) {
  const cases = offered.map((revisionId) => ({ revisionId, parts: [] })) as never;
  return dealt(sitting, asked, { cases, lost, left, wanted: [], withOthers: 0 });
}
const holding = (ids) => answer(NEW_SITTING, askFor(NEW_SITTING), ids);
const label = (sitting, at = 0) =>
  labelled(sitting, { label: { revisionId: sitting.onScreen, uid: crypto.randomUUID() }, at } as never);
const idsOf = ({ cases }) => cases.map(({ revisionId }) => revisionId);

test('cases that were lost leave the hand, but never the screen', () => {
  const sitting = holding([1, 2, 3]);
  const after = answer(sitting, askFor(sitting, []), [4], { lost: [1, 2] });
  expect([after.onScreen, idsOf(after)]).toEqual([1, [1, 3, 4]]);
});

test('labels given while the server answers still come off what is left', () => {
  const sitting = holding([1, 2, 3]);
  expect(leftIn(answer(label(label(sitting)), askFor(sitting, []), [], { left: 100 }))).toBe(98);
});

test('a case that was stepped past comes round again', () => {
  expect(label(label(stepped(holding([1, 2, 3]), 1))).onScreen).toBe(1);
});

test('a labelled case that is offered again needs a label again', () => {
  const sitting = label(holding([1]));
  expect(answer(sitting, askFor(sitting, []), [1])).toMatchObject({ onScreen: 1, steps: [] });
});

test('undo goes at once to a case that is no longer loaded, and no answer moves the screen', () => {
  const sitting = label(holding([1, 2]));
  const back = undone({ ...sitting, cases: sitting.cases.slice(1) });
  expect(back.onScreen).toBe(1);
  const asked = askFor(back);
  expect(asked.request).toMatchObject({ held: [1, 2], resend: true });
  expect(answer(stepped(back, 1), asked, [1, 2]).onScreen).toBe(2);
});

test('a label given while the server answers is not taken for one that came back', () => {
  const sitting = label(holding([1, 2]));
  expect(answer(label(undone(sitting)), askFor(sitting), [1]).steps).toHaveLength(1);
});

test('skipped cases, and those whose labels are still on their way, stay leased', () => {
  const sitting = skippedOne(label(holding([1, 2, 3])));
  expect(askFor(sitting, [1]).request.held).toEqual([3, 2, 1]);
});

test('pace leaves out a break', () => {
  const times = [0, 2000, 900_000, 904_000];
  expect(msPerLabel(times.reduce((sitting, at) => label(sitting, at), holding([1, 2, 3, 4])))).toBe(3000);
});
