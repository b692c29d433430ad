import { describe, expect, test } from 'vitest';
import { fingerprint } from '#shared/starting-point.ts';
import { SUPPORT_RUBRIC, textCase } from '#tests/support/client.ts';
import { testWorkstation } from '#tests/support/workstation.ts';
import { requireRubric, requireVersion } from './index.ts';

const RUBRIC = '/api/v1/rubrics/support';
const save = (api, rules, rest = {}) => api.post(`${RUBRIC}/versions`, { instructions: '', rules, ...rest });

describe('versions', () => {
  test('a first version is current, even when it asks not to be', async () => {
    const { api } = await testWorkstation();
    const saved = await api.post('/api/v1/rubrics/tone/versions', { ...SUPPORT_RUBRIC, current: false });
    expect(saved).toMatchObject({
      status: 201,
      body: { slug: 'tone', version: 1, current: true, model: null },
    });
    expect((await api.get('/api/v1/rubrics')).body.rubrics.map(({ slug }) => slug)).toEqual([
      'support',
      'tone',
    ]);
  });

  test('a candidate is served only when pinned, until it is made current', async () => {
    const { api, owner } = await testWorkstation();
    await save(api, ['Be brief'], { current: false, model: 'a/b', notes: 'Shorter' });
    expect((await api.get(RUBRIC)).body).toMatchObject({ version: 1, ...SUPPORT_RUBRIC });
    expect((await api.get(`${RUBRIC}?version=2`)).body).toMatchObject({
      rules: ['Be brief'],
      current: false,
    });

    await owner.post(`${RUBRIC}/versions/2/current`);
    expect((await api.get(RUBRIC)).body).toMatchObject({ version: 2, model: 'a/b', notes: 'Shorter' });
    expect((await api.get(`${RUBRIC}/versions/1`)).body).toMatchObject({ ...SUPPORT_RUBRIC, current: false });
    expect((await api.get(`${RUBRIC}?version=3`)).status).toBe(404);
    expect((await api.get(`${RUBRIC}?version=latest`)).status).toBe(400);
  });

  test('the ETag holds until the current version changes', async () => {
    const { api } = await testWorkstation();
    const cached = { 'if-none-match': (await api.get(RUBRIC)).headers.get('etag') };
    await save(api, ['A candidate'], { current: false });
    expect(await api.get(RUBRIC, cached)).toMatchObject({ status: 304, text: '' });
    await save(api, ['The next one']);
    expect(await api.get(RUBRIC, cached)).toMatchObject({ status: 200, body: { version: 3 } });
  });

  test('versions saved at once get their own numbers, and list newest first in pages', async () => {
    const { api } = await testWorkstation();
    await Promise.all(['a', 'b', 'c', 'd'].map((rule) => save(api, [rule])));
    const numbers = async (query) =>
      (await api.get(`${RUBRIC}/versions${query}`)).body.versions.map(({ version }) => version);
    expect(await numbers('')).toEqual([5, 4, 3, 2, 1]);
    expect(await numbers('?limit=2&before=4')).toEqual([3, 2]);
  });

  test('saving and Make current go in the audit trail', async () => {
    const { api, owner, platform } = await testWorkstation();
    await save(api, ['Be brief'], { current: false });
    await owner.post(`${RUBRIC}/versions/2/current`);
    expect(platform.store.all("SELECT actor, action FROM audit WHERE kind = 'version'").slice(1)).toEqual([
      { actor: 'Test key', action: 'Created version 2 of support' },
      { actor: 'Owner', action: 'Made version 2 of support current' },
    ]);
  });

  test('bad input names its field and stores nothing', async () => {
    const { api } = await testWorkstation();
    const many = (count) => Array.from({ length: count }, (_, n) => `Rule ${n}`);
    const bound = (rule, check) => ({ checks: [{ rule, role: 'reply', check }] });
    for (const [rules, rest, message] of [
      [many(61), {}, 'rules must have at most 60 items'],
      ['one rule', {}, 'rules must be an array of strings'],
      [['fine', ' '], {}, 'rules[1] must not be empty'],
      [['x'.repeat(2001)], {}, 'rules[0] must have at most 2000 characters'],
      [[], { instructions: undefined }, 'instructions is required'],
      [['a'], bound('b', { type: 'number', min: 1 }), 'checks[0].rule must be the text of one of the rules'],
      [['a'], bound('a', { type: 'regex', pattern: '(' }), 'checks[0].check.pattern'],
    ]) {
      expect(await save(api, rules, rest)).toMatchObject({
        status: 400,
        body: { error: expect.stringContaining(message as string) },
      });
    }
    expect((await api.post('/api/v1/rubrics/Not_A_Slug/versions', SUPPORT_RUBRIC)).body.error).toMatch(
      /^slug/,
    );
    expect((await save(api, many(60))).body.version).toBe(2);
  });
});

describe('what a rule keeps', () => {
  const RULE = 'Mean pLDDT is at least 70';
  const CHECK = { role: 'scores', path: 'mean_plddt', check: { type: 'number', min: 70 } };

  test('its source case, through reordering and rewording', async () => {
    const { api, platform, projectId } = await testWorkstation();
    const sources = () =>
      requireVersion(platform.store, requireRubric(platform.store, projectId, 'support')).rules.map(
        (rule) => rule.fromCases,
      );
    await api.post('/api/v1/cases', textCase('a'));
    await api.post('/api/v1/cases/a/labels', {
      verdict: 'fail',
      reason: 'Never blame the customer',
      addAsRule: true,
    });

    await save(api, ['never blame the customer.', 'Be brief']);
    expect(sources()).toEqual([[1], undefined]);
    await save(api, ['Be brief', 'Do not ever blame the customer']);
    expect(sources()).toEqual([undefined, [1]]);
    await save(api, ['Be brief', 'Quote the order number']);
    expect(sources()).toEqual([undefined, undefined]);
    await save(api, ['Never blame the customer'], { basedOn: 2 });
    expect(sources()).toEqual([[1]]);
  });

  test('its check, unless it is reworded or the checks are given', async () => {
    const { api } = await testWorkstation();
    await save(api, [RULE], { checks: [{ rule: RULE, ...CHECK }] });
    const checksAfter = async (rules, rest = {}) =>
      (await save(api, rules, { current: false, ...rest })).body.checks;

    expect(await checksAfter(['No clashes', RULE])).toEqual([{ rule: RULE, ...CHECK }]);
    expect(await checksAfter(['Mean pLDDT is at most 70'])).toEqual([]);
    expect(await checksAfter(['Mean pLDDT is at least 80'])).toEqual([]);
    expect(await checksAfter([RULE], { checks: [] })).toEqual([]);
  });

  test('a fetched version can be changed and posted back whole', async () => {
    const { api } = await testWorkstation();
    const { body } = await save(api, [RULE], { checks: [{ rule: RULE, ...CHECK }] });
    const saved = await api.post(`${RUBRIC}/versions`, { ...body, rules: ['No clashes', ...body.rules] });
    expect(saved.body.checks).toEqual([{ rule: RULE, ...CHECK }]);
  });
});

describe('two people editing', () => {
  test('of two saves from one starting point, one is refused and stores nothing', async () => {
    const { api } = await testWorkstation();
    const startedFrom = fingerprint(1);
    const answers = await Promise.all([save(api, ['A'], { startedFrom }), save(api, ['B'], { startedFrom })]);
    expect(answers.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([201, 409]);
    expect(answers.map(({ body }) => body.code)).toContain('changed_meanwhile');
    expect((await api.get(`${RUBRIC}/versions`)).body.versions).toHaveLength(2);
  });

  test('creating a rubric never replaces one, even as a candidate', async () => {
    const { api } = await testWorkstation();
    const { status, body } = await save(api, ['A'], { startedFrom: fingerprint(null), current: false });
    expect([status, body.error]).toEqual([409, expect.stringContaining('was created')]);
  });

  test('a version names the one that it was based on, also after a rollback', async () => {
    const { api } = await testWorkstation();
    await save(api, ['A']);
    await api.post(`${RUBRIC}/versions/1/current`);
    await save(api, ['B']);
    await save(api, ['C'], { basedOn: 2 });
    const { versions } = (await api.get(`${RUBRIC}/versions`)).body;
    expect(versions.map(({ parentVersion }) => parentVersion)).toEqual([2, 1, 1, null]);
  });
});
