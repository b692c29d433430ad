import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { textCase } from '#tests/support/client.ts';
import { CORPUS, hasCorpus } from '#tests/support/files.ts';
import {
  exportedRows,
  importFiles,
  limitDisk,
  startImport,
  upload,
  whenEnded,
} from '#tests/support/transfer.ts';
import { testWorkstation } from '#tests/support/workstation.ts';

const uses = ({ columns }) => Object.fromEntries(columns.map(({ name, use }) => [name, use]));
const said = ({ labels }) => labels.map(({ reviewer, verdict }) => `${reviewer} ${verdict}`);
const manyRows = (count) =>
  `id,reply,label\n${Array.from({ length: count }, (_, n) => `c${n},Reply ${n},${n % 2 ? 'yes' : ''}\n`).join('')}`;

const SHEET = `Ticket ID,Question,Reply,Label,Why,Grader verdict,Reviewer
t1,Refund?,Of course,FAIL,Promises a refund,pass,Reviewer A
t1,Refund?,Of course,Yes,,pass,Reviewer B
t2,Where is it?,On its way,,,0,
`;

test('a spreadsheet becomes cases, labels and verdicts, and a second import adds nothing', async () => {
  const { owner, api } = await testWorkstation();
  const first = await importFiles(owner, { 'a.csv': SHEET });
  expect(Object.values(uses(first.preview))).toEqual([
    'id',
    'part',
    'part',
    'label',
    'reason',
    'verdict',
    'reviewer',
  ]);
  expect(first.counts).toEqual({ rows: 3, cases: 2, labels: 2, verdicts: 2, repeated: 0, refused: 0 });
  const [t1, t2] = await exportedRows(owner);
  expect(t1).toMatchObject({
    standing: 'disputed',
    product: { verdict: 'pass' },
    labels: [{ reason: 'Promises a refund' }, {}],
  });
  expect(said(t1)).toEqual(['Reviewer A fail', 'Reviewer B pass']);
  expect(t2.parts).toEqual([
    { type: 'text', role: 'question', text: 'Where is it?' },
    { type: 'text', role: 'reply', text: 'On its way' },
  ]);

  await api.post('/api/v1/cases/t1/labels', { verdict: 'pass', reviewer: 'Reviewer A' });
  await api.post('/api/v1/rubrics/support/versions', { instructions: 'Stricter', rules: [] });
  const before = await exportedRows(owner);
  expect((await importFiles(owner, { 'a.csv': SHEET })).counts).toMatchObject({ rows: 3, repeated: 3 });
  expect(await exportedRows(owner)).toEqual(before);
});

test('rows for one case are several reviewers, unless they name the same one', async () => {
  const { owner } = await testWorkstation();
  const unnamed = { 'a.csv': 'reply,label\nHello,pass\nHello,fail\nHello,pass\n' };
  const named = { 'a.csv': 'reply,label,reviewer\nBye,pass,A\nBye,fail,A\nBye,pass,A\nBye,pass,A\n' };
  for (const files of [unnamed, named, unnamed, named]) await importFiles(owner, files);
  expect((await exportedRows(owner)).map(said)).toEqual([
    ['Imported pass', 'Imported 2 fail', 'Imported 3 pass'],
    ['A pass', 'A fail', 'A pass'],
  ]);
});

test('bad rows are named by line while the others go in, and nothing is overwritten', async () => {
  const { owner, api } = await testWorkstation();
  await api.post('/api/v1/cases', textCase('old', 'Kept'));
  const lines = [
    '{"id": "a", "order": {"n": 930711845526071813}, "flag": false, "label": "pass"}',
    '{"id": "b", "score": NaN}',
    '{"id": "a", "order": 2}',
    '{"id": "old", "reply": "Replaced"}',
    '{"id": "c", "reply": "x", "label": "maybe"}',
    `{"id": "d", "reply": "${'x'.repeat(100_000)}"}`,
    '{"id": "..", "reply": "x"}',
    '{"ID": 930711845526071813, "reply": "half \\ud83d", "Label": true}',
  ];
  const columns = [
    { name: 'id', use: 'id' },
    { name: 'reply', use: 'part' },
    { name: 'label', use: 'label' },
  ];
  const { id, counts, problems } = await importFiles(owner, { 'a.jsonl': lines.join('\n') }, { columns });
  expect(counts).toMatchObject({ cases: 2, labels: 2, refused: 6 });
  const causes = ['not valid JSON', 'other content', 'other content', '"maybe"', '96 KB', 'The id cannot be'];
  expect(problems).toEqual(
    causes.map((cause, index) => ({ line: index + 2, message: expect.stringContaining(cause) })),
  );
  expect((await owner.get(`/api/app/imports/${id}/problems`)).text.split('\r\n')).toHaveLength(8);
  expect((await api.get('/api/v1/cases/a')).text).toContain(
    '"data":{"n":930711845526071813}},{"type":"json","role":"flag","data":false}',
  );
  expect((await api.get('/api/v1/cases/930711845526071813')).body.parts[0].text).toBe('half \uFFFD');
  expect((await api.get('/api/v1/cases/old')).body).toMatchObject({ revision: 1, parts: [{ text: 'Kept' }] });
});

test('columns past the twelfth share one JSON part', async () => {
  const { owner } = await testWorkstation();
  const names = Array.from({ length: 14 }, (_, n) => `질문 ${n}`);
  await importFiles(owner, { 'a.tsv': `${names.join('\t')}\n${names.map((_, n) => `v${n}`).join('\t')}` });
  const [{ parts }] = await exportedRows(owner);
  expect(parts).toHaveLength(12);
  expect(parts[11].data).toEqual({ '질문 11': 'v11', '질문 12': 'v12', '질문 13': 'v13' });
});

test('undo takes back what the import added, and spares what came before or after', async () => {
  const { owner, api } = await testWorkstation();
  await api.post(
    '/api/v1/cases',
    textCase('old', 'Old', { judgment: { rubricVersion: 1, verdict: 'pass' } }),
  );
  const files = {
    'a.csv': `id,reply,label,verdict\n${['old,Old', 'plain,A', 'labelled,B', 'revised,C'].map((row) => `${row},fail,fail\n`).join('')}`,
  };
  const { id } = await importFiles(owner, files);
  await api.post('/api/v1/cases/labelled/labels', { verdict: 'pass', reviewer: 'Reviewer A' });
  await api.post('/api/v1/cases', textCase('revised', 'Other'));
  await api.post('/api/v1/cases', textCase('later'));

  await owner.post(`/api/app/imports/${id}/undo`);
  expect(await whenEnded(owner, id)).toMatchObject({
    status: 'undone',
    undone: { removed: 1, kept: 2, withdrawn: 3 },
  });
  expect(
    (await exportedRows(owner)).map((row) => [row.externalId, row.standing, row.product?.verdict]),
  ).toEqual([
    ['old', 'unlabelled', 'pass'],
    ['labelled', 'labelled', undefined],
    ['revised', 'unlabelled', undefined],
    ['later', 'unlabelled', undefined],
  ]);
  expect((await owner.post(`/api/app/imports/${id}/undo`)).status).toBe(409);
  expect((await importFiles(owner, files)).counts).toMatchObject({
    cases: 1,
    labels: 3,
    verdicts: 3,
    refused: 1,
  });
});

test('a large import is undone, search entries and all', async () => {
  const { owner, api } = await testWorkstation();
  const { id } = await importFiles(owner, { 'a.csv': manyRows(1200) });
  await api.post('/api/v1/cases/c7/labels', { verdict: 'fail' });
  await owner.post(`/api/app/imports/${id}/undo`);
  expect((await whenEnded(owner, id)).undone).toEqual({ removed: 1199, kept: 1, withdrawn: 1 });
  expect((await api.get('/api/v1/cases?q=reply')).body.cases).toMatchObject([{ externalId: 'c7' }]);
});

test('an import can be cancelled, and another resumes after a restart', async () => {
  const first = await testWorkstation();
  const files = { 'a.csv': manyRows(12_000) };
  const underWay = async (id) => {
    await expect
      .poll(async () => (await first.owner.get(`/api/app/imports/${id}`)).body.counts.cases, {
        interval: 5,
        timeout: 20_000,
      })
      .toBeGreaterThan(0);
    return id;
  };
  const cancelled = (
    await first.owner.post(
      `/api/app/imports/${await underWay((await startImport(first.owner, files)).id)}/cancel`,
    )
  ).body;
  expect(cancelled.status).toBe('cancelled');
  expect((await first.owner.get('/api/app/case-count')).body.count).toBe(cancelled.counts.cases);

  const id = await underWay((await startImport(first.owner, files)).id);
  await first.close();
  const { owner, data } = await testWorkstation({ data: first.data });
  const { rows, cases, labels } = cancelled.counts;
  expect((await whenEnded(owner, id)).counts).toMatchObject({
    rows: 12_000,
    cases: 12_000 - cases,
    labels: 6000 - labels,
    repeated: rows,
  });
  await expect.poll(() => readdirSync(join(data, 'uploads'))).toEqual([]);
});

test('an import that fills the disk says how much it saved, and finishes when repeated', async () => {
  const { owner, platform } = await testWorkstation();
  const rows = Array.from({ length: 600 }, (_, n) => `c${n},${'word '.repeat(2000)}`);
  const files = { 'a.csv': ['id,reply', ...rows].join('\n') };
  const freeSpace = limitDisk(platform.store, 3_000_000);
  const { status, error, counts } = await importFiles(owner, files);
  freeSpace();

  const { count } = (await owner.get('/api/app/case-count')).body;
  expect(count).toBeGreaterThan(1);
  expect([status, counts.cases, error]).toEqual([
    'failed',
    count,
    expect.stringContaining(`Added ${count} cases. The disk is full`),
  ]);
  expect((await importFiles(owner, files)).counts).toMatchObject({ cases: 600 - count, repeated: count });
});

test('asking twice to import one upload starts one import, and both get it as the answer', async () => {
  const { owner } = await testWorkstation();
  const path = await upload(owner, { 'a.csv': SHEET });
  const { columns } = (await owner.post(`${path}/preview`, {})).body;
  const start = (rubric = 'new') =>
    owner.post(`${path}/import`, { name: 'a.csv', rubric, isNewRubric: true, columns });
  expect(await start('support')).toMatchObject({
    status: 409,
    body: { error: expect.stringContaining('exists already') },
  });

  const answers = await Promise.all([start(), start()]);
  const { id, counts } = await whenEnded(owner, answers[0].body.id);
  expect([...answers, await start()]).toMatchObject(Array(3).fill({ status: 201, body: { id } }));
  expect(counts.cases).toBe(2);
  expect((await owner.get('/api/app/imports')).body.imports).toHaveLength(1);
  expect((await owner.put(`${path}/files?path=b.csv`, SHEET)).status).toBe(409);
});

test('a Label Studio export gives each annotator a label, and the prediction as the verdict', async () => {
  const { owner } = await testWorkstation();
  const choice = (word) => ({
    from_name: 'ok',
    to_name: 'reply',
    type: 'choices',
    value: { choices: [word] },
  });
  const note = { from_name: 'why', to_name: 'reply', type: 'textarea', value: { text: ['Rude'] } };
  const annotations = [
    { completed_by: 3, was_cancelled: false, result: [choice('Bad'), note] },
    { completed_by: { id: 4, email: 'b@example.com' }, result: [choice('Bad')] },
    { completed_by: 5, was_cancelled: true, result: [] },
  ];
  const tasks = [
    { id: 7, data: { reply: 'No.' }, annotations, predictions: [{ result: [choice('Good')] }] },
    { id: 8, data: { reply: 'Yes.' }, annotations: [], predictions: [] },
  ];
  expect((await importFiles(owner, { 'project.json': JSON.stringify(tasks) })).preview.kind).toBe(
    'label-studio',
  );
  const rows = await exportedRows(owner);
  expect(rows).toMatchObject([
    {
      externalId: '7',
      parts: [{ role: 'reply', text: 'No.' }],
      product: { verdict: 'pass' },
      labels: [{ reason: 'Rude' }, {}],
    },
    { externalId: '8', label: null },
  ]);
  expect(said(rows[0])).toEqual(['Label Studio user 3 fail', 'b@example.com fail']);
});

test("a promptfoo export keeps the assertions' verdict apart from a person's thumb", async () => {
  const { owner } = await testWorkstation();
  const result = (id, rest) => ({
    id,
    vars: { city: id },
    prompt: { raw: `About ${id}` },
    provider: { id: 'echo' },
    response: { output: 'Nice' },
    ...rest,
  });
  const componentResults = [
    { pass: false, reason: 'Too short', assertion: { type: 'contains' } },
    { pass: true, comment: 'Fine', assertion: { type: 'human' } },
  ];
  const results = [
    result('a', { success: false, failureReason: 1, gradingResult: { pass: false, reason: 'Vague' } }),
    result('b', { success: true, gradingResult: { pass: true, componentResults } }),
    result('c', { success: false, failureReason: 2, gradingResult: null }),
    result('d', { success: false, failureReason: 2, response: undefined, error: 'Timed out' }),
  ];
  const { problems } = await importFiles(owner, {
    'out.json': JSON.stringify({ evalId: 'e', results: { version: 3, results } }, null, 2),
  });
  expect(problems).toEqual([{ line: expect.any(Number), message: 'The row has no output: Timed out' }]);
  expect(await exportedRows(owner)).toMatchObject([
    {
      parts: [{ role: 'city' }, { role: 'prompt' }, { role: 'output' }],
      context: { provider: 'echo' },
      label: null,
      product: { verdict: 'fail', reasons: ['Vague'] },
    },
    { label: { verdict: 'pass', reason: 'Fine' }, product: { verdict: 'fail', reasons: ['Too short'] } },
    { product: null },
  ]);
});

describe.skipIf(!hasCorpus)('public labelled data', () => {
  const read = (path) => readFileSync(join(CORPUS, 'labelled', path));
  const importOne = async (path) => {
    const { owner } = await testWorkstation();
    const result = await importFiles(owner, { [path]: read(path) });
    return {
      ...result,
      rows: await exportedRows(owner),
      expected: JSON.parse(read(`${path.split('/')[0]}/expected.json`).toString()),
    };
  };

  test('NQ301 has a column for each annotator, and a final label', async () => {
    const { preview, counts, rows, expected } = await importOne('nq301/NQ301_human.tsv');
    expect(uses(preview)).toMatchObject({
      id: 'part',
      'Acceptable?': 'final',
      annotator1: 'label',
      annotator3: 'label',
    });
    expect(counts).toMatchObject({
      rows: expected.rows,
      repeated: expected.repeated_question_answer_pairs,
      refused: 0,
    });
    expect(rows.filter(({ label }) => label.verdict === 'fail')).toHaveLength(expected.human.No);
    const pairs = rows.map(({ labels }) =>
      ['annotator1', 'annotator2'].map((name) => labels.find(({ reviewer }) => reviewer === name)?.verdict),
    );
    expect(pairs.filter(([a, b]) => a && b && a !== b)).toHaveLength(
      expected.annotator1_vs_annotator2.disagreements,
    );
  });

  test('XSum has a row for each reviewer', async () => {
    const { counts, expected } = await importOne('xsum-factuality/factuality_annotations_xsum_summaries.csv');
    const { yes, no } = expected.label_values;
    expect(counts).toMatchObject({
      rows: expected.rows,
      cases: expected.items,
      labels: yes + no,
      refused: 0,
    });
  });

  test.each([
    ['gpt-4.tsv', 1490],
    ['text-davinci-003_zeroshot.jsonl', 301],
    ['text-davinci-003_fewshot-n64.jsonl', 301],
  ])('NQ301_%s has no bad row', async (name, rows) => {
    expect((await importOne(`nq301/NQ301_${name}`)).counts).toMatchObject({ rows, refused: 0 });
  });

  test("the malformed file's short rows are named", async () => {
    const { owner } = await testWorkstation();
    const { counts, problems } = await importFiles(owner, {
      'a.tsv': read('nq301/NQ301_text-davinci-003.tsv'),
    });
    expect(counts).toMatchObject({ cases: 0, refused: 1490 });
    expect(problems[0]).toEqual({ line: 2, message: 'The row has 4 cells where the header has 5' });
  });
});

test('the preview counts a small file, and estimates a large one', async () => {
  const { owner } = await testWorkstation();
  const preview = async (rows) =>
    (await owner.post(`${await upload(owner, { 'a.csv': manyRows(rows) })}/preview`, {})).body;
  expect(await preview(1490)).toMatchObject({ rowCount: 1490, isCountExact: true });
  const large = await preview(100_000);
  expect(large.isCountExact).toBe(false);
  expect(large.rowCount).toBeGreaterThan(50_000);
});
