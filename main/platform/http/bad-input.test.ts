import { expect, test } from 'vitest';
import { saveVersion } from '#features/rubrics/index.ts';
import { testWorkstation } from '#tests/support/workstation.ts';

const VERSIONS = '/api/v1/rubrics/support/versions';
const bound = (check, rest = {}) => ({
  instructions: '',
  rules: ['Never say sorry'],
  checks: [{ rule: 'Never say sorry', role: 'reply', check, ...rest }],
});
const SORRY = { type: 'contains', value: 'sorry' };

test('every route that a key can call names a query parameter that it does not take', async () => {
  const { owner, server } = await testWorkstation();
  const routes = server.contracts.filter(({ scope }) => scope && scope !== 'benchmark');
  expect(routes.length).toBeGreaterThan(20);
  for (const { method, path } of routes) {
    const { status, text } = await owner.send(method, `${path.replace(/:\w+/g, '1')}?since=2027`);
    expect([path, status, text]).toEqual([path, 400, expect.stringContaining('parameter: since')]);
  }
});

test('the refusal lists the parameters that there are', async () => {
  const { api } = await testWorkstation();
  expect((await api.get(`${VERSIONS}?limt=1&after=2`)).body).toEqual({
    error: 'Unknown query parameter: limt, after. This route takes limit, before.',
    code: 'unknown_parameter',
    field: 'limt',
  });
});

test('a page may name its project, a key only its own, and a provider or a mail program anything', async () => {
  const { api, owner, projectId } = await testWorkstation();
  expect((await owner.get(`/api/v1/rubrics?project=${projectId}`)).status).toBe(200);
  expect((await api.get(`/api/v1/rubrics?project=${projectId}`)).status).toBe(200);
  expect((await api.get(`/api/v1/rubrics?project=${projectId + 1}`)).body.field).toBe('project');
  for (const path of ['/openid/callback?code=1&session_state=2', '/sign-in/token?utm_source=mail']) {
    expect((await owner.get(path)).text).not.toContain('Unknown query');
  }
});

test('an unknown field of a check is refused by name, wherever checks are taken', async () => {
  const { api, owner } = await testWorkstation();
  const negated = { ...SORRY, negate: true };
  const answers = await Promise.all([
    api.post(VERSIONS, bound(negated)),
    api.post(VERSIONS, bound(SORRY, { negate: true })),
    api.post(VERSIONS, bound({ type: 'number', min: 1, negate: true })),
    api.post('/v1/evals', { name: 'Tone', cases: [{ prompt: 'Hello', check: negated }] }),
    owner.post('/api/app/checks/try', { check: negated, answer: 'sorry' }),
  ]);
  for (const { status, text } of answers) {
    expect([status, text]).toEqual([400, expect.stringContaining('has unknown fields: negate')]);
  }
});

test('a stored check with an unknown field still opens, and passes to the next version', async () => {
  const { api, platform, projectId } = await testWorkstation();
  const rules = [{ text: 'Never say sorry', check: { role: 'reply', check: { ...SORRY, since: 1 } } }];
  await platform.store.write((tx) =>
    saveVersion(tx, projectId, 'support', { instructions: '', rules, author: 'A', current: true } as never),
  );
  await api.post(VERSIONS, { instructions: 'Be strict', rules: ['Never say sorry'] });
  expect((await api.get('/api/v1/rubrics/support')).body).toMatchObject({
    version: 3,
    checks: [{ check: SORRY }],
  });
});

test('every error has a code', async () => {
  const { api } = await testWorkstation();
  const answers = await Promise.all([
    api.post(VERSIONS, '{'),
    api.post(VERSIONS, { rules: [] }),
    api.get('/api/v1/rubrics/none'),
    api.get('/api/v1/nowhere'),
    api.get('/api/v1/rubrics', { authorization: 'Bearer none' }),
    api.get('/v1/evals/none'),
  ]);
  expect(answers.map(({ body }) => body.code ?? body.error.code)).toEqual([
    'invalid_request',
    'invalid_request',
    'not_found',
    'not_found',
    'invalid_api_key',
    'not_found',
  ]);
  expect(answers[1].body).toMatchObject({ error: 'instructions is required', field: 'instructions' });
});
