import { expect, test } from 'vitest';
import { listAll, SUPPORT_RUBRIC, textCase } from '#tests/support/client.ts';
import { testWorkstation } from '#tests/support/workstation.ts';
import { addJudgment, addLabel, requireCase } from '../index.ts';

const judged = (verdict) => ({ judgment: { rubricVersion: 1, verdict } });

test('an event applies once, however often and however late it is sent', async () => {
  const { api, platform } = await testWorkstation();
  const cases = [
    textCase('a', 'draft', { ...judged('fail'), eventId: 'e1' }),
    textCase('a', 'final', { ...judged('pass'), eventId: 'e2' }),
  ];
  const verdict = { rubricVersion: 1, verdict: 'fail', eventId: 'e3' };
  await api.post('/api/v1/cases/batch', { cases });
  await api.post('/api/v1/cases/a/labels', { verdict: 'pass' });
  const first = await api.post('/api/v1/cases/a/judgments', verdict);

  expect((await api.post('/api/v1/cases/batch', { cases })).body.results.map(({ status }) => status)).toEqual(
    [200, 200],
  );
  expect(await api.post('/api/v1/cases/a/judgments', verdict)).toMatchObject({
    status: 200,
    body: first.body,
  });
  expect((await api.get('/api/v1/cases/a')).body).toMatchObject({ revision: 2, label: { verdict: 'pass' } });
  expect(platform.store.value('SELECT count(*) FROM judgments')).toBe(3);
});

test('unknown fields are named in the answer, and the case is stored', async () => {
  const { api } = await testWorkstation();
  const parts = [{ type: 'json', role: 'order', data: { any: 1 }, caption: 'x' }];
  const sent = textCase('a', '', {
    parts,
    metadata: {},
    judgment: { rubricVersion: 1, verdict: 'pass', score: 1 },
  });
  const ignored = ['parts[0].caption', 'metadata', 'judgment.score'];
  expect(await api.post('/api/v1/cases', sent)).toMatchObject({ status: 201, body: { ignored } });
  const { results } = (await api.post('/api/v1/cases/batch', { cases: [sent, textCase('b')] })).body;
  expect(results.map((result) => result.ignored)).toEqual([ignored, undefined]);
  const verdict = { rubricVersion: 1, verdict: 'fail', reason: 'x' };
  expect((await api.post('/api/v1/cases/a/judgments', verdict)).body.ignored).toEqual(['reason']);
});

test('a resource named data or context keeps its URL', async () => {
  const { api } = await testWorkstation();
  const { url } = (await api.post('/api/v1/media?name=buffer.bin', Buffer.from('bytes'))).body;
  const parts = [{ type: 'file', role: 'model', url, resources: { context: url, data: url } }];
  await api.post('/api/v1/cases/batch', { cases: [textCase('a', '', { parts })] });
  expect((await api.get('/api/v1/cases')).body.cases[0].parts).toEqual(parts);
});

test('the latest verdict is by the time that it was given, and one given now always is', async () => {
  const { api, platform, projectId } = await testWorkstation();
  await api.post('/api/v1/cases', textCase('a', 'x', judged('pass')));
  const give = (verdict, createdAt) =>
    platform.store.write((tx) =>
      addJudgment(tx, requireCase(tx, projectId, 'a'), {
        source: 'product',
        rubricVersion: 1,
        verdict,
        createdAt,
      }),
    );
  const shown = async () => (await api.get('/api/v1/cases/a')).body.product.verdict;
  await give('fail', Date.UTC(2020));
  expect(await shown()).toBe('pass');
  await give('fail', Date.UTC(2999));
  expect(await shown()).toBe('fail');
  await api.post('/api/v1/cases/a/judgments', { rubricVersion: 1, verdict: 'pass' });
  expect(await shown()).toBe('pass');
});

test("a candidate's regrade shows only while that version is current", async () => {
  const { api, platform, projectId } = await testWorkstation();
  await api.post('/api/v1/cases', textCase('a'));
  await api.post('/api/v1/rubrics/support/versions', {
    ...SUPPORT_RUBRIC,
    rules: ['Be brief'],
    current: false,
  });
  await platform.store.write((tx) => {
    const record = requireCase(tx, projectId, 'a');
    addJudgment(tx, record, { source: 'regrade', rubricVersion: 1, verdict: 'pass' });
    addJudgment(tx, record, { source: 'regrade', rubricVersion: 2, verdict: 'fail', isCandidate: true });
  });
  const shown = async () => [
    (await api.get('/api/v1/cases/a')).body.regrade.rubricVersion,
    await listAll(api, { regrade: 'fail' }),
  ];
  expect(await shown()).toEqual([1, []]);
  await api.post('/api/v1/rubrics/support/versions/2/current', {});
  expect(await shown()).toEqual([2, ['a']]);
  await api.post('/api/v1/rubrics/support/versions/1/current', {});
  expect(await shown()).toEqual([1, []]);
});

test('a reviewer who changes their name stays one reviewer', async () => {
  const { api, owner } = await testWorkstation();
  for (const id of ['a', 'b']) {
    await api.post('/api/v1/cases', textCase(id));
    await api.post(`/api/v1/cases/${id}/labels`, { verdict: 'pass', reviewer: 'Reviewer B' });
  }
  await owner.post('/api/v1/cases/a/labels', { verdict: 'fail' });
  await owner.patch('/api/app/account', { name: 'Reviewer A' });
  for (const id of ['a', 'b']) await owner.post(`/api/v1/cases/${id}/labels`, { verdict: 'pass' });
  expect((await api.get('/api/v1/rubrics/support/reviewer-agreement')).body).toMatchObject({
    disputed: 0,
    pairs: [{ reviewers: ['Reviewer A', 'Reviewer B'], cases: 2, disagreements: 0 }],
  });
});

test('the pairs of many reviewers come in pages, each pair once', async () => {
  const { api, platform, projectId } = await testWorkstation();
  await api.post('/api/v1/cases', textCase('a'));
  await platform.store.writeEach(Array(100).keys(), (tx, index) =>
    addLabel(tx, requireCase(tx, projectId, 'a'), {
      verdict: index % 4 ? 'pass' : 'fail',
      reviewer: `R${index}`,
    }),
  );
  const page = async (number) =>
    (await api.get(`/api/v1/rubrics/support/reviewer-agreement?page=${number}`)).body;
  const pages = await Promise.all([1, 2, 3].map(page));
  const pairs = pages.flatMap((each) => each.pairs);
  expect([pages[0].pages, pairs.length, new Set(pairs.map((pair) => pair.reviewers.join())).size]).toEqual([
    3, 4950, 4950,
  ]);
  expect(pairs.filter((pair) => pair.disagreements > 0)).toHaveLength(25 * 75);
});
