// The files in release-0.1 are as that release wrote them, after importing table.csv and logging one case twice.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { openDataFolder } from '#platform/data-folder.ts';
import { runAssay } from '#tests/support/command.ts';
import { exportedRows, importFiles } from '#tests/support/transfer.ts';
import { scratchFolder, testWorkstation } from '#tests/support/workstation.ts';

const pathOf = (name) => join(import.meta.dirname, 'release-0.1', name);
const read = (name) => readFileSync(pathOf(name));

test.each(['export.jsonl', 'export.csv'])(
  "the release's %s imports whole, and then its table adds no case or label",
  async (name) => {
    const { addProject, data } = await testWorkstation();
    const { owner } = await addProject('Copy');
    expect((await importFiles(owner, { [name]: read(name) })).counts).toMatchObject({
      cases: 3,
      labels: 6,
      verdicts: 4,
    });
    const withoutRowNumbers = read('export.jsonl')
      .toString()
      .replace(/"(id|revisionId)":\d+,/g, '');
    expect(await exportedRows(owner)).toMatchObject(
      withoutRowNumbers
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    );
    expect((await owner.get('/api/v1/cases/logged')).text).toContain('"data":{"2":1.50,"1":false}');

    const columns = ['--label', 'label', '--reason', 'why', '--reviewer', 'reviewer'];
    const again = await runAssay([
      'import',
      pathOf('table.csv'),
      ...columns,
      '--ignore',
      'verdict',
      '--rubric',
      'support',
      '--project',
      'Copy',
      '--data',
      data,
    ]);
    expect(again.stdout).toContain('Added 0 cases. 4 rows had nothing new.');
  },
);

test('a table that the release imported adds nothing again, although its rubric has moved on', async () => {
  const { root, database } = openDataFolder(scratchFolder());
  writeFileSync(database, gunzipSync(readFileSync(join(import.meta.dirname, '3.db.gz'))));
  const { owner } = await testWorkstation({ data: root });
  const sheet =
    'id;reply;score;label;verdict\nrow-1;Hello;0,85;pass;pass\nrow-2;SORRY;0,4;fail;pass\nrow-3;Bye;1,5;;fail\n';
  const { counts } = await importFiles(owner, { 'sheet.csv': sheet }, { name: 'Test' });
  expect(counts).toMatchObject({ rows: 3, repeated: 3 });
});

test("the release's pack opens", async () => {
  const { owner, addProject } = await testWorkstation();
  await owner.post('/api/app/packs/open', read('cases.assaypack'));
  const rows = await exportedRows((await addProject('Pack: cases')).owner);
  expect(rows).toMatchObject([
    { rubrics: [{ versions: [{ rules: ['Never guess'] }] }] },
    {},
    { parts: [{ text: '=Final' }, {}] },
  ]);
});
