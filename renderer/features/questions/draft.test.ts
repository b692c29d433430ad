import { expect, test } from 'vitest';
import { repeatIn, toQuestion } from './draft.ts';

const choice = (...lines) => ({ name: 'slot', type: 'choice', instructions: '', lines: lines.join('\n') });

test('a colon inside a name is part of it', () => {
  const draft = choice('10:30', '10:45: Late: after the break', 'https://shop.example', 'other:');
  expect(toQuestion(draft).criteria).toEqual({
    '10:30': null,
    '10:45': 'Late: after the break',
    'https://shop.example': null,
    other: null,
  });
  expect(repeatIn([draft])).toBeUndefined();
});

test('a name that is given twice is pointed out', () => {
  expect(repeatIn([choice('Note: early', 'Note: late')])).toContain('“Note”');
  expect(repeatIn([choice('a', 'b'), choice('c', 'd')])).toContain('“slot”');
});
