import fc from 'fast-check';
import { expect, test } from 'vitest';
import { differencesOf } from './differences.ts';
import { mergeEdits } from './merge-edits.ts';
import { fingerprint, refuseIfChanged } from './starting-point.ts';

const base = { name: 'Sums', timeoutSeconds: 30, cases: [{ prompt: 'a' }, { prompt: 'b' }, { prompt: 'c' }] };
const withCases = (prompts) => ({ ...base, cases: [...prompts].map((prompt) => ({ prompt })) });

test('a save is refused only when its editor began from something else', () => {
  const reordered = { cases: base.cases, timeoutSeconds: 30, name: 'Sums', schedule: null };
  expect(() => refuseIfChanged(fingerprint(base), reordered, 'This suite')).not.toThrow();
  expect(() => refuseIfChanged(undefined, base, 'This suite')).not.toThrow();
  expect(() => refuseIfChanged(fingerprint(base), withCases('acb'), 'This suite')).toThrow(/was changed/);
  expect(() => refuseIfChanged(fingerprint(null), base, 'This suite')).toThrow(/was created/);
});

test('a merge keeps both sides, and mine where they clash', () => {
  const mine = { ...withCases('abcm'), name: 'Mine' };
  const theirs = { ...withCases('tacu'), name: 'Theirs', timeoutSeconds: 60 };
  expect(mergeEdits(base, mine, theirs)).toEqual({ ...withCases('tacmu'), name: 'Mine', timeoutSeconds: 60 });
});

test('a merge loses nothing that either side added, and changes nothing if they changed nothing', () => {
  const list = fc.array(fc.nat(6));
  const keepsAdditions = fc.property(list, list, list, (before, mine, theirs) => {
    const added = [...mine, ...theirs].filter((item) => !before.includes(item));
    expect(mergeEdits(before, mine, theirs)).toEqual(expect.arrayContaining(added));
    expect(mergeEdits(before, mine, before)).toEqual(mine);
  });
  fc.assert(keepsAdditions);
});

test('differences are named as the page names them', () => {
  expect(differencesOf(base, { ...withCases('axcd'), timeoutSeconds: 60 })).toEqual([
    { name: 'Time limit', before: '30', after: '60' },
    { name: 'Case 2', before: 'Prompt: b', after: 'Prompt: x' },
    { name: 'Case 4', before: '', after: 'Prompt: d' },
  ]);
});
