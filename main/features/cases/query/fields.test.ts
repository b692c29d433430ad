import { expect, test } from 'vitest';
import { listAll, SUPPORT_RUBRIC, textCase } from '#tests/support/client.ts';
import { testWorkstation } from '#tests/support/workstation.ts';
import { addJudgment, requireCase } from '../index.ts';

const design = (id, model, iptm, extra = {}) => ({
  ...textCase(id, 'A binder for the receptor'),
  parts: [{ type: 'json', role: 'scores', data: { iptm } }],
  context: { model },
  ...extra,
});

async function withDesigns() {
  const assay = await testWorkstation();
  const cases = [
    design('a', 'small', 0.9, {
      createdAt: '2026-12-30T10:00:00Z',
      judgment: { rubricVersion: 1, verdict: 'pass' },
    }),
    design('b', 'small', 0.5, { createdAt: '2027-01-02T00:30:00+01:00' }),
    design('c', 'Große', 0.85, { createdAt: '2027-01-03' }),
    design('d', 'small', 'n/a', { createdAt: '2027-01-03T12:00:00Z' }),
    textCase('e', 'x=1 and the model is missing a part, <b>sadly</b>'),
  ];
  await assay.api.post('/api/v1/cases/batch', { cases });
  const refusal = async (query) =>
    (await assay.api.get(`/api/v1/cases?${new URLSearchParams(query)}`)).body.error;
  return { ...assay, refusal, ids: async (query) => (await listAll(assay.api, query)).join('') };
}

test('a case has the scalars of its context and parts as fields', async () => {
  const { api } = await testWorkstation();
  const context =
    '{"user":930711845526071813,"ok":false,"zip":"10115","a":{"b":{"c":1,"d":{"e":2}}},"list":[1],"none":null}';
  const parts = [
    { type: 'text', role: 'score', text: '0,85' },
    { type: 'text', role: 'agent', text: '007' },
    { type: 'text', role: 'reply', text: 'x'.repeat(65) },
    { type: 'json', role: 'count', data: 0 },
  ];
  const { body } = await api.post(
    '/api/v1/cases',
    `{"externalId":"a","rubric":"support","parts":${JSON.stringify(parts)},"context":${context}}`,
  );
  expect(body.fields).toEqual({
    'context.user': '930711845526071813',
    'context.ok': false,
    'context.zip': '10115',
    'context.a.b.c': 1,
    'parts.score': 0.85,
    'parts.agent': '007',
    'parts.count': 0,
  });
  expect(body.parts[0].text).toBe('0,85');
  const wheres = [
    'user = 930711845526071813',
    'user != 930711845526071814',
    'ok = false',
    'ok != 0',
    'agent = 007',
    'score = 85%',
    'zip > 9999',
  ];
  for (const where of wheres) expect([where, await listAll(api, { where })]).toEqual([where, ['a']]);

  const again = await api.post('/api/v1/cases', {
    externalId: 'a',
    rubric: 'support',
    parts,
    context: { model: 'large' },
  });
  expect([again.body.revision, again.body.fields['context.model'], again.body.fields['context.ok']]).toEqual([
    1,
    'large',
    undefined,
  ]);
  expect((await api.get('/api/v1/cases?where=ok%3Dfalse')).status).toBe(400);
});

test('where and sort take a name, its ending or its loose spelling', async () => {
  const { ids } = await withDesigns();
  expect(await ids({ where: 'model = "small" and iptm >= 0.8' })).toBe('a');
  expect(await ids({ where: '`parts.scores.iptm` < 0.8' })).toBe('b');
  expect(await ids({ where: 'IPTM>0.8 AND context.model contains "GRO"' })).toBe('c');
  expect(await ids({ where: 'createdAt > "2027-01-01" and model in (small, other)' })).toBe('db');
  expect(await ids({ where: 'createdAt = 2027-01-03' })).toBe('dc');
  expect(await ids({ where: 'created_at >= 2027-01-01 and createdAt <= 2027-01-03' })).toBe('dcb');
  expect(await ids({ where: 'product is missing and model != small' })).toBe('c');
  expect(await ids({ sort: '-iptm', limit: '1' })).toBe('acbde');
  expect(await ids({ sort: 'iptm', limit: '2' })).toBe('bcade');
});

test('a comparison in the search box is a filter, and other words stay words', async () => {
  const { ids, refusal } = await withDesigns();
  expect([await ids({ q: 'iptm > 0.8' }), await ids({ q: 'iptm < 0.8' })]).toEqual(['ca', 'b']);
  expect(await ids({ q: 'small iptm>0.8 and product = pass' })).toBe('a');
  for (const q of ['x=1', '"model is missing"', '<b>sadly</b>'])
    expect([q, await ids({ q })]).toEqual([q, 'e']);
  expect(await refusal({ q: 'iptn > 0.8' })).toContain('The nearest are parts.scores.iptm');
  expect(await refusal({ q: 'iptm > 0,8' })).toContain('with a point');
});

test('a search is never quietly read as words when a comparison was meant', async () => {
  const { api, ids, refusal } = await withDesigns();
  const context = { 'recall@5': 0.4, 'pLDDT (mean)': 90 };
  await api.post(
    '/api/v1/cases',
    textCase('f', '2 + 2 = 4, so a->b in <div class="a">ελληνικά', { context }),
  );
  for (const q of [
    'recall@5 > 0.1',
    '`pLDDT (mean)` > 80, recall@5<1',
    '2 + 2 = 4',
    'a->b',
    'so a -> b',
    '<div class="a">',
    'ελληνικα',
  ]) {
    expect([q, await ids({ q })]).toEqual([q, 'f']);
  }
  expect(await refusal({ q: 'pLDDT (mean) > 80' })).toContain('backticks');
  expect(await refusal({ q: 'iptm > 0.1 or iptm < 0' })).toContain('only with "and"');
  expect(await refusal({ q: 'total = 5' })).toContain('put them in quotes');
});

test('search finds context, reasons and notes, and forgets a withdrawn label', async () => {
  const { api, ids } = await withDesigns();
  await api.post('/api/v1/cases/a/labels', {
    verdict: 'fail',
    reason: 'A kinked helix',
    note: 'Ask the lab',
    uid: 'u',
  });
  await api.post('/api/v1/cases/b/judgments', {
    rubricVersion: 1,
    verdict: 'fail',
    reasons: ['Buried\ncharge'],
  });
  const found = async () => [
    await ids({ q: 'große' }),
    await ids({ q: 'kinked' }),
    await ids({ q: 'lab' }),
    await ids({ q: 'charge' }),
  ];
  expect(await found()).toEqual(['c', 'a', 'a', 'b']);
  await api.delete('/api/v1/cases/a/labels/u');
  expect(await found()).toEqual(['c', '', '', 'b']);
});

test('a query that cannot be answered is a 400 that says why', async () => {
  const { api, owner, refusal } = await withDesigns();
  await api.post(
    '/api/v1/cases',
    design('f', 'small', 0.1, { context: { judge: { model: 'x' }, model: 'small' } }),
  );
  expect(await refusal({ where: 'model = small' })).toContain(
    'could be context.judge.model or context.model',
  );
  expect(await refusal({ sort: '-modle' })).toMatch(/^sort names "modle".*context.model/);
  expect(await refusal({ where: 'iptm > 1 or iptm < 0' })).toContain('only with "and"');
  expect(await refusal({ where: 'label = good' })).toContain('pass, fail or missing');
  expect(await refusal({ where: 'createdAt > 2027-02-30' })).toContain('no date');
  expect(await refusal({ where: "id = 'a'); DROP TABLE cases; --" })).toContain('needs a comparison');
  expect(await refusal({ sort: 'iptm', cursor: 'nonsense' })).toContain('nextCursor');
  const { nextCursor: cursor } = (await api.get('/api/v1/cases?sort=iptm&limit=1')).body;
  expect(await refusal({ sort: '-iptm', cursor })).toContain('same sort');
  const listing = (count) => ({ where: `iptm in (${Array(count).fill(1).join()})` });
  expect([await refusal(listing(500)), await refusal(listing(501))]).toEqual([
    undefined,
    expect.stringContaining('at most 500'),
  ]);

  await owner.post('/api/app/case-deletions', { externalIds: ['f'] });
  expect(await refusal({ where: 'model = small' })).toBeUndefined();
});

test("a project's queries know nothing of another's fields or cases", async () => {
  const { addProject } = await withDesigns();
  const { api } = await addProject('Other');
  await api.post('/api/v1/rubrics/support/versions', SUPPORT_RUBRIC);
  expect((await api.get('/api/v1/cases?sort=ipt')).body.error).not.toContain('iptm');
  expect((await api.get('/api/v1/breakdown?by=id')).body.groups).toEqual([]);
});

test('a breakdown counts each value, and each rule that is cited or broken', async () => {
  const { api, platform, projectId, ids } = await withDesigns();
  const [first, second] = SUPPORT_RUBRIC.rules;
  await api.post('/api/v1/cases/a/labels', {
    verdict: 'fail',
    rules: [first, second],
    reviewer: 'Reviewer A',
  });
  await api.post('/api/v1/cases/b/labels', { verdict: 'fail', rules: [second] });
  await platform.store.write((tx) =>
    addJudgment(tx, requireCase(tx, projectId, 'd'), {
      source: 'regrade',
      rubricVersion: 1,
      verdict: 'fail',
      brokenRules: [first],
    }),
  );
  const groups = async (by) => (await api.get(`/api/v1/breakdown?rubric=support&by=${by}`)).body.groups;
  expect((await groups('model'))[0]).toEqual({
    value: 'small',
    cases: 3,
    label: { pass: 0, fail: 2 },
    product: { pass: 1, fail: 0 },
    regrade: { pass: 0, fail: 1 },
  });
  expect((await groups('cited')).map(({ value, cases }) => [value, cases])).toEqual([
    [null, 3],
    [second, 2],
    [first, 1],
  ]);
  expect((await groups('createdAt'))[0]).toMatchObject({ value: '2027-01-03', cases: 2 });
  const wheres = [
    'cited = 1',
    'cited != 1',
    'cited contains ANSWER',
    'broke = 1',
    'reviewer = "Reviewer A"',
    'regrade = fail',
  ];
  expect(await Promise.all(wheres.map((where) => ids({ where })))).toEqual(['a', 'b', 'ba', 'd', 'a', 'd']);
});

test('queues and deletion take the same query', async () => {
  const { owner, ids } = await withDesigns();
  const filter = { where: 'iptm > 0.8', sort: 'iptm' };
  const draw = {
    rubric: 'support',
    queue: 'filter',
    filter,
    holder: 'tab',
    held: [],
    passedOver: [],
    want: 5,
  };
  const { cases, left } = (await owner.post('/api/app/review/hand', draw)).body;
  expect([cases.map((each) => each.externalId), left]).toEqual([['c', 'a'], 2]);

  expect((await owner.post('/api/app/case-deletions', { filter, count: 1 })).status).toBe(409);
  expect((await owner.post('/api/app/case-deletions', { filter, count: 2 })).body).toEqual({ deleted: 2 });
  expect(await ids({})).toBe('edb');
});
