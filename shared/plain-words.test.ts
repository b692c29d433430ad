import { expect, test } from 'vitest';
import { badField, Refusal } from './errors.ts';
import { inPlainWords } from './plain-words.ts';

test.each([
  [badField('timeoutSeconds', 'must be at most 600'), 'Time limit must be at most 600.'],
  [badField('cases[2].check.pattern', 'must not be empty'), 'Case 3: pattern must not be empty.'],
  [
    new Refusal(400, 'baseUrl is required; cases[0].max_tokens must be at least 1', { field: 'baseUrl' }),
    'Base URL is required. Case 1: max tokens must be at least 1.',
  ],
  [badField('name', 'must be "a; b_c d"'), 'Name must be "a; b_c d".'],
  [new Refusal(400, 'my_file.csv is empty'), 'my_file.csv is empty'],
  [new TypeError('Cannot read properties of undefined'), expect.stringContaining('internal error')],
])('%s', (error, shown) => {
  expect(inPlainWords(error)).toEqual(shown);
});
