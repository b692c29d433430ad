import { expect, test } from 'vitest';
import * as z from 'zod';
import { readObject } from './reply.ts';

test('an empty object is not said to repeat a field', () => {
  const anything = z.looseObject({});
  expect(readObject('{ }', anything)).toEqual({});
  expect(() => readObject('{"a": 1, "a": 2}', anything)).toThrow('repeats a field');
});
