import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { expect, test } from 'vitest';
import { textCase } from '#tests/support/client.ts';
import { addPerson } from '#tests/support/people.ts';
import { download, exportedRows, importFiles, undoImport } from '#tests/support/transfer.ts';
import { testWorkstation } from '#tests/support/workstation.ts';
import { requireCase } from '#features/cases/index.ts';
import { saveVersion } from '#features/rubrics/index.ts';

const ALL_NEW = { rubric: undefined };
const exported = async (workstation, format = 'jsonl') => ({
  [`export.${format}`]: await download(workstation, `/api/app/export?format=${format}`),
});
const verdictOf = (isPass) => (isPass ? 'pass' : 'fail');
const sheet = (header, count, cellsOf) =>
  [header, ...Array.from({ length: count }, (_, n) => `c${n},Reply ${n},${cellsOf(n)}`)].join('\n');
const newVersion = (api) =>
  api.post('/api/v1/rubrics/support/versions', { instructions: 'Stricter', rules: [] });

async function report({ api }, request = {}) {
  const { id } = (await api.post('/api/v1/rubrics/support/reports', request)).body;
  const read = async () => (await api.get(`/api/v1/rubrics/support/reports/${id}`)).body;
  await expect.poll(async () => (await read()).status).toBe('ready');
  return read();
}

test.each(['one at a time', 'by an import'])(
  'labels given out of order %s give the same report after an export',
  async (way) => {
    const source = await testWorkstation();
    await importFiles(source.owner, { 'a.csv': sheet('id,reply,verdict', 20, (n) => verdictOf(n % 2)) });
    const shuffled = Array.from({ length: 20 }, (_, n) => (n * 7) % 20);
    if (way === 'by an import') {
      const rows = shuffled.map((n) => `c${n},Reply ${n},${verdictOf(n % 3)}`);
      await importFiles(source.owner, { 'b.csv': ['id,reply,label', ...rows].join('\n') });
    } else {
      for (const n of shuffled)
        await source.api.post(`/api/v1/cases/c${n}/labels`, { verdict: verdictOf(n % 3) });
    }
    const copy = await source.addProject('Copy');
    await importFiles(copy.owner, await exported(source), ALL_NEW);

    const [before, after] = [await report(source, { limit: 10 }), await report(copy, { limit: 10 })];
    const idsOf = ({ perCase }) => perCase.map(({ externalId }) => externalId).sort();
    expect(idsOf(after)).toEqual(idsOf(before));
    expect(idsOf(after)).toHaveLength(10);
    expect(after.product).toEqual(before.product);
  },
);

test.each([
  ['in a file of the same name, where the last few differ', 'v1.csv', 226, ''],
  ['in another file, where none differs', 'v2.csv', 288, '\n'],
])("a new version's verdicts %s are all kept", async (_, name, firstChanged, ending) => {
  const workstation = await testWorkstation();
  const { owner, api } = workstation;
  const verdicts = (changedFrom) =>
    sheet('id,reply,label,verdict', 288, (n) => `pass,${verdictOf(n < changedFrom)}`);
  await importFiles(owner, { 'v1.csv': verdicts(288) });
  await newVersion(api);
  const files = { [name]: verdicts(firstChanged) + ending };

  expect((await importFiles(owner, files)).counts).toMatchObject({ verdicts: 288, labels: 0, repeated: 0 });
  const { perCase } = await report(workstation, { limit: 1000 });
  expect(perCase.filter(({ product }) => product)).toHaveLength(288);
  expect((await importFiles(owner, files)).counts).toMatchObject({ verdicts: 0, repeated: 288 });
});

test('the same file adds nothing under another name, even once a newer version is current', async () => {
  const { owner, api } = await testWorkstation();
  const file = sheet('id,reply,label,verdict', 3, () => 'pass,fail');
  await importFiles(owner, { 'a.csv': file });
  await newVersion(api);
  expect((await importFiles(owner, { 'a (1).csv': file })).counts).toMatchObject({
    verdicts: 0,
    repeated: 3,
  });
});

test('a mended file does not pass its old verdicts off as those of a newer version', async () => {
  const { owner, api } = await testWorkstation();
  await importFiles(owner, { 'a.csv': 'id,reply,verdict\na,A,pass\nb,B,fial\nc,C,fail' });
  await newVersion(api);
  const mended = await importFiles(owner, { 'a.csv': 'id,reply,verdict\na,A,pass\nb,B,fail\nc,C,fail' });
  expect(mended.counts).toMatchObject({ cases: 1, verdicts: 1, repeated: 2 });
});

test('a row imported as pass, fail and pass again is a pass, and each file twice adds nothing', async () => {
  const { owner, api } = await testWorkstation();
  for (const verdict of ['pass', 'fail', 'pass', 'fail']) {
    const files = { 'a.csv': `id,reply,label,verdict\na,Hello,${verdict},${verdict}` };
    expect((await importFiles(owner, files)).counts).toMatchObject({ labels: 1, verdicts: 1, repeated: 0 });
    expect((await importFiles(owner, files)).counts).toMatchObject({ labels: 0, verdicts: 0, repeated: 1 });
    expect((await api.get('/api/v1/cases/a')).body).toMatchObject({
      label: { verdict },
      product: { verdict },
    });
  }
});

test('a file that changes its mind adds nothing the second time, and its first half counts alone', async () => {
  const { owner, api } = await testWorkstation();
  const half = 'id,reply,label,verdict\na,Hello,pass,pass\n';
  const plan = { labelledBy: 'Reviewer A' };
  await importFiles(owner, { 'a.csv': `${half}a,Hello,fail,fail` }, plan);
  expect((await importFiles(owner, { 'a.csv': `${half}a,Hello,fail,fail` }, plan)).counts.repeated).toBe(2);
  await importFiles(owner, { 'a.csv': half }, plan);
  const pass = { verdict: 'pass' };
  expect((await api.get('/api/v1/cases/a')).body).toMatchObject({ label: pass, product: pass });
});

test('undo spares verdicts that came later, by the API or by another import', async () => {
  const { owner, api } = await testWorkstation();
  const { id } = await importFiles(owner, { 'a.csv': sheet('id,reply,verdict', 3, () => 'pass') });
  await importFiles(owner, { 'b.csv': 'id,reply,verdict\nc0,Reply 0,fail' });
  await api.post('/api/v1/cases/c1/judgments', { rubricVersion: 1, verdict: 'fail' });

  expect((await undoImport(owner, id)).undone).toMatchObject({ removed: 1, kept: 2 });
  expect(await exportedRows(owner)).toMatchObject([
    { externalId: 'c0', judgments: [{ verdict: 'fail' }] },
    { externalId: 'c1', judgments: [{ verdict: 'fail' }] },
  ]);
});

const sourcesOf = async ({ owner }) =>
  (await exportedRows(owner))[0].rubrics[0].versions.map(({ fromCases }) => fromCases.flat());

test("an export that is undone and imported again keeps its rules' source cases, in later versions too", async () => {
  const source = await testWorkstation();
  await source.api.post('/api/v1/cases', textCase('origin'));
  await source.api.post('/api/v1/cases/origin/labels', {
    verdict: 'fail',
    reason: 'Never guess',
    addAsRule: true,
  });
  const files = await exported(source);
  const copy = await source.addProject('Copy');
  const { id } = await importFiles(copy.owner, files);
  await copy.api.post('/api/v1/rubrics/support/versions', {
    instructions: 'Shorter',
    rules: ['Never guess'],
  });

  expect((await undoImport(copy.owner, id)).undone.removed).toBe(1);
  expect((await importFiles(copy.owner, files)).counts).toMatchObject({ cases: 1, labels: 1 });
  expect(await sourcesOf(copy)).toEqual([[], ['origin'], ['origin']]);
});

test('so does a table, for a rule that was drafted from its cases', async () => {
  const workstation = await testWorkstation();
  const { owner, platform, projectId } = workstation;
  const files = { 'a.csv': sheet('id,reply,label', 2, () => 'fail') };
  const { id } = await importFiles(owner, files);
  await platform.store.write((tx) => {
    const rules = [{ text: 'Never guess', fromCases: [requireCase(tx, projectId, 'c1').id] }];
    saveVersion(tx, projectId, 'support', { instructions: 'Judge', rules, author: 'Test', current: true });
  });
  await undoImport(owner, id);
  await importFiles(owner, files);
  expect(await sourcesOf(workstation)).toEqual([[], ['c1']]);
});

test("an older verdict in a merged export is the latest on neither the case's page nor the report", async () => {
  const workstation = await testWorkstation();
  const { owner, api } = workstation;
  await api.post(
    '/api/v1/cases',
    textCase('a', 'Hello', { judgment: { rubricVersion: 1, verdict: 'pass' } }),
  );
  await api.post('/api/v1/cases/a/labels', { verdict: 'pass' });
  const [row] = await exportedRows(owner);
  row.judgments = [{ revision: 1, rubricVersion: 1, verdict: 'fail', createdAt: '2020-01-01T00:00:00Z' }];

  expect((await importFiles(owner, { 'old.jsonl': JSON.stringify(row) })).counts.verdicts).toBe(1);
  expect((await api.get('/api/v1/cases/a')).body.product.verdict).toBe('pass');
  expect((await report(workstation)).perCase).toMatchObject([{ product: 'pass' }]);
});

test('a later export brings the revisions that a case has gained, and undo takes them back', async () => {
  const source = await testWorkstation();
  const copy = await source.addProject('Copy');
  await source.api.post('/api/v1/cases', textCase('a', 'Draft'));
  await importFiles(copy.owner, await exported(source));
  for (const text of ['Final', 'Draft']) await source.api.post('/api/v1/cases', textCase('a', text));
  const { id, problems, counts } = await importFiles(copy.owner, await exported(source));

  expect([problems, counts.repeated]).toEqual([[], 0]);
  expect((await copy.api.get('/api/v1/cases/a')).body.revision).toBe(3);
  await undoImport(copy.owner, id);
  expect((await copy.api.get('/api/v1/cases/a')).body.revision).toBe(1);
});

test.each(['its own project', 'a new one'])(
  'cells edited in a CSV export are kept in %s, under whoever imports',
  async (target) => {
    const source = await testWorkstation();
    const edits = {
      label: { label: 'Pass' },
      reason: { reason: 'Rude too' },
      product: { product: 'pass' },
      signed: { label: 'pass', reviewer: 'Reviewer C' },
      untouched: { reason: 'Curt\r\nand late' },
    };
    const judgment = { rubricVersion: 1, verdict: 'fail', reasons: ['Short'] };
    for (const id of Object.keys(edits)) {
      await source.api.post('/api/v1/cases', textCase(id, 'No.', { judgment }));
      await source.api.post(`/api/v1/cases/${id}/labels`, {
        verdict: 'fail',
        reason: 'Curt\nand late',
        reviewer: 'Reviewer A',
      });
    }
    const rows = parse<Record<string, string>>((await exported(source, 'csv'))['export.csv'], {
      bom: true,
      columns: true,
    });
    const files = {
      'a.csv': stringify(
        rows.map((row) => ({ ...row, ...edits[row.externalId] })),
        { header: true },
      ),
    };
    const project = target === 'a new one' ? { ...source, ...(await source.addProject('Copy')) } : source;
    const importer = await addPerson(project, 'Reviewer B', 'admin');

    expect((await importFiles(importer, files)).problems).toEqual([]);
    const after = await exportedRows(importer);
    expect(
      after.map(({ label, labels }) => [label.reviewer, label.verdict, label.reason, labels.length]),
    ).toEqual([
      ['Reviewer B', 'pass', null, 2],
      ['Reviewer B', 'fail', 'Rude too', 2],
      ['Reviewer A', 'fail', 'Curt\nand late', 1],
      ['Reviewer C', 'pass', null, 2],
      ['Reviewer A', 'fail', 'Curt\nand late', 1],
    ]);
    expect(after[2]).toMatchObject({ product: { verdict: 'pass', reasons: [] }, judgments: { length: 2 } });
    expect((await importFiles(importer, files)).counts.repeated).toBe(5);
  },
);

test.each(['oldest', 'newest'])(
  'a reviewer renamed between two exports is one person, %s first',
  async (first) => {
    const source = await testWorkstation();
    await importFiles(source.owner, { 'a.csv': sheet('id,reply,topic', 2, () => 'Refunds') });
    await source.owner.post('/api/v1/cases/c0/labels', { verdict: 'pass' });
    const exports = [await exported(source)];
    await source.owner.patch('/api/app/account', { name: 'Reviewer A' });
    await source.owner.post('/api/v1/cases/c0/labels', { verdict: 'fail' });
    exports.push(await exported(source));

    const copy = await source.addProject('Copy');
    for (const files of first === 'oldest' ? exports : exports.toReversed())
      await importFiles(copy.owner, files);
    expect((await exportedRows(copy.owner))[0]).toMatchObject({
      standing: 'labelled',
      labels: [{ reviewer: 'Reviewer A' }, { reviewer: 'Reviewer A' }],
    });
  },
);

test("an old file does not overrule its reviewer's later label here", async () => {
  const workstation = await testWorkstation();
  const files = { 'a.csv': 'id,reply,label,reviewer\na,Hello,pass,reviewer a' };
  const reviewer = await addPerson(workstation, 'Reviewer A', 'admin');
  await importFiles(reviewer, files);
  await reviewer.post('/api/v1/cases/a/labels', { verdict: 'fail' });
  expect((await importFiles(reviewer, files)).counts).toMatchObject({ labels: 0, repeated: 1 });
});
