import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { workThrough } from './concurrency.ts';

test('a failure begins no more work, and is thrown once the work under way has ended', async () => {
  const ended = [];
  const working = workThrough([1, 2, 3, 4], 2, async (item) => {
    if (item === 2) throw new Error('Second');
    for (let turn = 0; turn < 5; turn++) await nextTurn();
    ended.push(item);
  });
  await expect(working).rejects.toThrow('Second');
  expect(ended).toEqual([1]);
});
