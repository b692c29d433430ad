import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changesBetween } from './changes.ts';

const version = (rules, rest = {}) => ({ instructions: '', rules, checks: [], model: null, ...rest });
const bound = (check) => version(['Is JSON'], { checks: [{ rule: 'Is JSON', role: 'reply', check }] });
const kinds = (before, after) => changesBetween(before, after).map(({ name, kind }) => `${name}: ${kind}`);

test('each kind of change is named', () => {
  const before = version(['Be brief', 'Be kind', 'Answer what was asked', 'Sign off', 'No jokes']);
  const after = version(['Sign off', 'Be brief', 'Be kind', 'Answer all that was asked', 'Cite the order'], {
    instructions: 'Be strict',
    model: 'large',
  });
  expect(kinds(before, after)).toEqual([
    'Instructions: Edited',
    'Model: Edited',
    'Rule 1: Moved',
    'Rule 4: Reworded',
    'Rule 5: New',
    'Was rule 5: Dropped',
  ]);
});

test('a changed check shows, even inside a schema', () => {
  const object = bound({ type: 'json_schema', schema: { type: 'object' } });
  const [change] = changesBetween(object, bound({ type: 'json_schema', schema: { type: 'array' } }));
  expect(change).toMatchObject({ kind: 'Check changed', after: expect.stringContaining('array') });
  expect(kinds(object, version(['Is JSON']))).toEqual(['Rule 1: Check removed']);
  expect(kinds(version(['Is JSON']), object)).toEqual(['Rule 1: Check added']);
});

test('two lists of rules have no changes exactly when they are equal', () => {
  const rules = fc.array(fc.constantFrom('Be brief', 'be brief.', 'Be very brief', 'Sign off'), {
    maxLength: 3,
  });
  fc.assert(
    fc.property(rules, rules, (before, after) => {
      expect(kinds(version(before), version(before))).toEqual([]);
      expect(kinds(version(before), version(after)).length === 0).toBe(before.join() === after.join());
    }),
  );
});
