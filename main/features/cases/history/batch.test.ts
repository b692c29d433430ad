import { expect, test } from 'vitest';
import { saveVersion } from '#features/rubrics/index.ts';
import { textCase } from '#tests/support/client.ts';
import { testWorkstation } from '#tests/support/workstation.ts';
import { storeBatch } from './batch.ts';

test('a rubric created partway through a batch does not let a final overtake its draft', async () => {
  const { platform, projectId } = await testWorkstation();
  const [draft, final] = ['draft', 'final'].map((text) => textCase('a', text, { rubric: 'late' }));
  const others = Array.from({ length: 998 }, (_, index) => textCase(`other ${index}`));
  const storing = storeBatch(platform, projectId, [draft, ...others, final]);
  const version = { instructions: '', rules: [], author: 'Ada', current: true };
  await platform.store.write((tx) => saveVersion(tx, projectId, 'late', version), { priority: 'low' });

  const results = await storing;
  expect([results[0], results.at(-1)]).toMatchObject([{ status: 404 }, { code: 'rubric_not_found' }]);
  expect(await storeBatch(platform, projectId, [draft, final])).toMatchObject([
    { status: 201 },
    { status: 200 },
  ]);
});
