// The files in release-0.1 are as that release wrote them, after importing table.csv and logging one case twice.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runAssay } from '#tests/support/command.ts';
import { exportedRows, importFiles } from '#tests/support/transfer.ts';
import { testWorkstation } from '#tests/support/workstation.ts';

const pathOf = (name) => join(import.meta.dirname, 'release-0.1', name);
const read = (name) => readFileSync(pathOf(name));

test.each(['export.jsonl', 'export.csv'])("the release's %s imports whole, and then its table adds nothing", async (name) => {
  const { addProject, data } = await testWorkstation();
  const { owner } = await addProject('Copy');
  expect((await importFiles(owner, { [name]: read(name) })).counts).toMatchObject({ cases: 3, labels: 6, verdicts: 4 });
  const withoutRowNumbers = read('export.jsonl').toString().replace(/"(id|revisionId)":\d+,/g, '');
  expect(await exportedRows(owner)).toMatchObject(withoutRowNumbers.trim().split('\n').map((line) => JSON.parse(line)));
  expect((await owner.get('/api/v1/cases/logged')).text).toContain('"data":{"2":1.50,"1":false}');

  const columns = ['--label', 'label', '--reason', 'why', '--reviewer', 'reviewer'];
  const again = await runAssay(['import', pathOf('table.csv'), ...columns, '--ignore', 'verdict', '--rubric', 'support', '--project', 'Copy', '--data', data]);
  expect(again.stdout).toContain('Added 0 cases. 4 rows had nothing new.');
});

test("the release's pack opens", async () => {
  const { owner, addProject } = await testWorkstation();
  await owner.post('/api/app/packs/open', read('cases.assaypack'));
  const rows = await exportedRows((await addProject('Pack: cases')).owner);
  expect(rows).toMatchObject([{ rubrics: [{ versions: [{ rules: ['Never guess'] }] }] }, {}, { parts: [{ text: '=Final' }, {}] }]);
});
