import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { textCase } from '#tests/support/client.ts';
import { CORPUS, hasCorpus } from '#tests/support/files.ts';
import { testWorkstation } from '#tests/support/workstation.ts';
import { addLabel, removeCase, requireCase, storeCase } from '#features/cases/index.ts';

/** Each row holds the answers of reviewers 1, 2 and so on: Yes, No or nothing. */
async function withAnswers(rows: string[][]) {
  const assay = await testWorkstation();
  const { platform, projectId, api } = assay;
  await platform.store.writeEach([...rows.entries()], (tx, [index, answers]) => {
    let { record } = storeCase(platform, tx, projectId, textCase(`c${index}`) as never);
    for (const [place, answer] of answers.entries()) {
      if (answer !== 'Yes' && answer !== 'No') continue;
      const verdict = answer === 'Yes' ? 'pass' : 'fail';
      ({ record } = addLabel(tx, record, { verdict, reviewer: `${place + 1}`, uid: `${place + 1}` }));
    }
  });
  return {
    ...assay,
    agreement: async () => (await api.get('/api/v1/rubrics/support/reviewer-agreement')).body,
  };
}

test('agreement covers the cases with two labels, and follows undo and deletion', async () => {
  const { agreement, api, platform, projectId } = await withAnswers([
    ['Yes', 'Yes'],
    ['No', 'No'],
    ['Yes', 'No'],
    ['Yes', 'Yes'],
    ['No'],
  ]);
  expect(await agreement()).toEqual({
    cases: 4,
    disagreements: 1,
    agreement: 0.75,
    alpha: expect.closeTo(8 / 15),
    disputed: 1,
    pages: 1,
    pairs: [{ reviewers: ['1', '2'], cases: 4, disagreements: 1, agreement: 0.75, kappa: 0.5 }],
  });
  await api.delete('/api/v1/cases/c2/labels/2');
  await platform.store.write((tx) => removeCase(tx, requireCase(platform.store, projectId, 'c0').id));
  expect(await agreement()).toMatchObject({ cases: 2, agreement: 1, alpha: 1, disputed: 0 });
});

test.skipIf(!hasCorpus)("NQ301's first two reviewers agree as published", async () => {
  const lines = readFileSync(join(CORPUS, 'labelled/nq301/NQ301_human.tsv'), 'utf8').split(/\r?\n/);
  const { agreement } = await withAnswers(lines.slice(1).map((line) => line.split('\t').slice(4)));
  expect((await agreement()).pairs[0]).toMatchObject({
    reviewers: ['1', '2'],
    cases: 1483,
    disagreements: 195,
    kappa: expect.closeTo(0.735, 3),
  });
});
