import { expect, test } from 'vitest';
import { SUPPORT_RUBRIC, textCase } from '#tests/support/client.ts';
import { testWorkstation } from '#tests/support/workstation.ts';
import { addLabel, requireCase } from '#features/cases/index.ts';
import { requireRubric, requireVersion } from '#features/rubrics/index.ts';

async function withCase() {
  const assay = await testWorkstation();
  const { api } = assay;
  await api.post('/api/v1/cases', textCase('a'));
  return {
    ...assay,
    label: (body) => api.post('/api/v1/cases/a/labels', body),
    undo: (uid) => api.delete(`/api/v1/cases/a/labels/${uid}`),
    read: async () => (await api.get('/api/v1/cases/a')).body,
    rubric: async () => (await api.get('/api/v1/rubrics/support')).body,
  };
}

test('the latest label counts, and undo goes back through them to none', async () => {
  const { label, undo, read, api } = await withCase();
  expect((await label({ verdict: 'pass', uid: 'one' })).status).toBe(201);
  await label({ verdict: 'fail', reason: 'Rude', uid: 'two' });
  expect(await read()).toMatchObject({ standing: 'labelled', label: { verdict: 'fail', reason: 'Rude' } });
  await undo('two');
  expect((await read()).label.verdict).toBe('pass');
  await undo('one');
  expect(await read()).toMatchObject({ standing: 'unlabelled', label: null });
  expect((await api.get('/api/v1/cases?label=none')).body.cases).toHaveLength(1);
  const { labels } = (await api.get('/api/v1/cases/a/labels')).body;
  expect(labels.map((each) => each.withdrawnAt)).toEqual([expect.any(String), expect.any(String)]);
});

test('a label with unknown fields is saved, and its answer names them', async () => {
  const { label } = await withCase();
  expect(await label({ verdict: 'fail', notes: 'Rude', createdAt: 1 })).toMatchObject({
    status: 201,
    body: { note: null, ignored: ['notes', 'createdAt'] },
  });
  expect((await label({ verdict: 'fail', note: 'Rude' })).body).not.toHaveProperty('ignored');
});

test('a label sent again is saved once, even after its undo', async () => {
  const { label, undo, read, rubric } = await withCase();
  const body = { verdict: 'fail', reason: 'Be polite', addAsRule: true, uid: 'once' };
  const answers = await Promise.all([label(body), label(body)]);
  expect(answers.map(({ status }) => status)).toEqual(expect.arrayContaining([200, 201]));
  await undo('once');
  await label(body);
  expect((await undo('once')).status).toBe(200);
  expect((await read()).label).toBeNull();
  expect(await rubric()).toMatchObject({ version: 3, rules: SUPPORT_RUBRIC.rules });
});

test('a reason becomes a rule once, rings the bell, and remembers its case', async () => {
  const { label, rubric, platform, projectId, owner } = await withCase();
  const added = await label({ verdict: 'fail', reason: 'Be\npolite', addAsRule: true });
  expect(added.body).toMatchObject({ addedRuleInVersion: 2, rules: ['Be polite'], ruleNote: null });
  const again = await label({ verdict: 'fail', reason: ' be POLITE. ', addAsRule: true });
  expect(again.body).toMatchObject({ rules: ['Be polite'], ruleNote: 'Rule 3 already says this.' });
  await label({ verdict: 'pass', reason: 'Fine', addAsRule: true });
  await label({ verdict: 'fail', reason: 'Not asked to be a rule' });
  expect(await rubric()).toMatchObject({ version: 2, instructions: SUPPORT_RUBRIC.instructions });
  expect((await owner.get('/api/app/notifications')).text.match(/added a rule to support/g)).toHaveLength(1);
  const { store } = platform;
  expect(requireVersion(store, requireRubric(store, projectId, 'support')).rules[2].fromCases).toEqual([
    requireCase(store, projectId, 'a').id,
  ]);
});

test('at 60 rules the label is saved, and the answer says why no rule was added', async () => {
  const { api, label, read, rubric } = await withCase();
  const rules = Array.from({ length: 60 }, (_, index) => `Rule ${index}`);
  await api.post('/api/v1/rubrics/support/versions', { instructions: '', rules });
  expect(await label({ verdict: 'fail', reason: 'One more', addAsRule: true })).toMatchObject({
    status: 201,
    body: { addedRuleInVersion: null, ruleNote: expect.stringContaining('60 rules') },
  });
  expect((await read()).label.reason).toBe('One more');
  expect((await rubric()).rules).toEqual(rules);
});

test('a reason is saved whole', async () => {
  const { label, read, api } = await withCase();
  await label({ verdict: 'fail', reason: 'before\0after 환불 \ud83d' });
  expect((await read()).label.reason).toBe('before\0after 환불 \ufffd');
  expect((await api.get('/api/v1/cases/a/labels')).body.labels[0].reason).toBe('before\0after 환불 \ufffd');
});

test('reviewers who disagree leave the case disputed until it is adjudicated', async () => {
  const { label, undo, read } = await withCase();
  await label({ verdict: 'pass', reviewer: 'A' });
  await label({ verdict: 'fail', reviewer: 'B' });
  expect(await read()).toMatchObject({ standing: 'disputed', label: { reviewer: 'B', verdict: 'fail' } });
  await label({ verdict: 'pass', reviewer: 'C', adjudicates: true, uid: 'ruling' });
  expect(await read()).toMatchObject({ standing: 'labelled', label: { verdict: 'pass' } });
  await undo('ruling');
  expect((await read()).standing).toBe('disputed');
  await label({ verdict: 'fail', reviewer: 'a' });
  expect((await read()).standing).toBe('labelled');
});

test('a label belongs to the revision that its reviewer saw', async () => {
  const { api, label, undo, read } = await withCase();
  await api.post('/api/v1/cases', textCase('a', 'Rewritten'));
  await label({ verdict: 'fail', revision: 1 });
  expect(await read()).toMatchObject({ standing: 'changed', label: null });
  await label({ verdict: 'pass', uid: 'fresh' });
  await label({ verdict: 'fail', revision: 1, reviewer: 'Late' });
  expect(await read()).toMatchObject({ standing: 'labelled', label: { verdict: 'pass', revision: 2 } });
  await undo('fresh');
  expect((await read()).standing).toBe('changed');
  expect((await label({ verdict: 'pass', revision: 3 })).status).toBe(404);
});

test('a label brought in with its own time takes its place by that time', async () => {
  const { label, read, platform, projectId } = await withCase();
  const bring = (createdAt, reason) =>
    platform.store.write((tx) =>
      addLabel(tx, requireCase(platform.store, projectId, 'a'), {
        verdict: 'fail',
        reviewer: 'Offline',
        createdAt,
        reason,
      }),
    );
  await label({ verdict: 'fail', reason: 'today' });
  await bring(1000, 'long ago');
  expect((await read()).label.reason).toBe('today');
  await bring(Date.now() + 3_600_000, 'from a fast clock');
  await label({ verdict: 'fail', reason: 'just now' });
  expect((await read()).label.reason).toBe('just now');
});

test('bad labels are refused by field, and other projects are out of reach', async () => {
  const { label, read, addProject, owner, undo } = await withCase();
  expect(await label({ verdict: 'maybe' })).toMatchObject({
    status: 400,
    text: expect.stringContaining('verdict'),
  });
  expect((await label({ verdict: 'fail', reason: 'x'.repeat(10_001) })).body.error).toContain('reason');
  const other = await addProject('Other');
  expect((await other.api.post('/api/v1/cases/a/labels', { verdict: 'pass' })).status).toBe(404);
  expect((await read()).label).toBeNull();
  await owner.post('/api/v1/cases/a/labels', { verdict: 'pass', uid: 'mine', reviewer: 'Someone else' });
  expect((await undo('mine')).status).toBe(403);
  expect((await read()).label.reviewer).not.toBe('Someone else');
});
