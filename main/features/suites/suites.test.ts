import { expect, onTestFinished, test } from 'vitest';
import { deleteKey, listKeys } from '#shared/contracts/access/keys.ts';
import { pathOf } from '#shared/contracts/route.ts';
import { editedSuite } from '#shared/contracts/suites/suites.ts';
import { fingerprint } from '#shared/starting-point.ts';
import { mockModel } from '#tests/support/mock-model.ts';
import { rightSum, runSuite, sumCases, whenEnded } from '#tests/support/suites.ts';
import { testWorkstation } from '#tests/support/workstation.ts';
import { weeklyCheck } from './schedule.ts';

const PATIENT = { timeout: 10_000 };

/** Every model is right but `weak`, which is wrong about the first case. */
const byModel = (call) => (call.body.model === 'weak' && call.prompt.startsWith('0') ? '1' : rightSum(call));

async function setUp(prices = { cheap: 100 }, input = {}, script = byModel) {
  const assay = await testWorkstation();
  const mock = await mockModel(script);
  onTestFinished(mock.close);
  const add = (id, cost, more = {}) =>
    mock.register(assay.platform, { id, model: id, inputCost: cost, outputCost: cost, ...more });
  for (const [id, cost] of Object.entries(prices)) await add(id, cost);
  const given = { name: 'Sums', cases: sumCases(4), ...input };
  const { body: suite } = await assay.api.post('/v1/evals', given);
  const path = `/v1/evals/${suite.id}`;
  const read = async () => (await assay.api.get(path)).body;
  const put = async (change, client = assay.api) => (await client.put(path, { ...given, ...change })).body;
  return { ...assay, mock, add, suite, path, read, put, run: (wish?) => runSuite(assay.api, suite, wish) };
}

test('the revision moves only when the cases change', async () => {
  const { suite, put } = await setUp();
  expect(suite).toMatchObject({
    object: 'eval',
    revision: 1,
    pass_threshold: 0.9,
    case_count: 4,
    route_model: `assay/auto:suite/${suite.id}`,
    schedule: null,
    suggestions: [{ reason: 'never_run' }],
    last_run: null,
  });
  const respelled = sumCases(4, { weight: 1, name: null });
  expect((await put({ name: 'Other', pass_threshold: 0.5, cases: respelled })).revision).toBe(1);
  expect((await put({ cases: sumCases(4, { weight: 2 }) })).revision).toBe(2);
});

test('a save from an older copy is refused, and one that names no starting point goes through', async () => {
  const { suite, put, read, run } = await setUp();
  const startedFrom = fingerprint(editedSuite(suite));
  await run();
  expect((await put({ cases: sumCases(5), startedFrom })).case_count).toBe(5);
  expect((await put({ name: 'Older tab', startedFrom })).error.code).toBe('changed_meanwhile');
  expect(await read()).toMatchObject({ name: 'Sums', case_count: 5 });
  expect((await put({ name: 'By a script' })).name).toBe('By a script');
});

test('a bad suite is refused by field, and a suite stays in its project', async () => {
  const { api, path, read, addProject } = await setUp();
  const cases = [...sumCases(1), { prompt: 'a', check: { type: 'regex', pattern: 'a(?=b)' } }];
  expect((await api.put(path, { name: 'a', cases })).body.error).toMatchObject({
    param: 'cases[1].check.pattern',
  });
  expect((await api.put(path, { name: 'a', cases: [{ check: { type: 'exact' } }] })).body.error.param).toBe(
    'cases[0].prompt',
  );
  expect((await api.post(`${path}/runs`, { models: ['none'] })).body.error.param).toBe('models[0]');
  expect((await read()).name).toBe('Sums');
  expect((await (await addProject('Other')).api.get(path)).status).toBe(404);
  expect((await (await addProject('Logger', ['log'])).api.get('/v1/evals')).status).toBe(403);
  expect((await api.delete(path)).body.deleted).toBe(true);
  expect((await api.get('/v1/evals')).body.data).toEqual([]);
});

test('an unknown field is refused by name, but a suite may be sent back as it was read', async () => {
  const { api, path, read, put, mock } = await setUp(undefined, { schedule: { weekly: true } });
  const messages = [{ role: 'user', content: 'Hi', audio: 'a' }];
  const refusals = [
    await put({ threshold: 0.5 }),
    await put({ schedule: { weekly: true, budget: 5 } }),
    await put({ cases: sumCases(1, { images: [] }) }),
    await put({ cases: sumCases(1, { prompt: null, messages }) }),
    (await api.post(`${path}/runs`, { budget: 5 })).body,
  ];
  expect(refusals.map(({ error }) => error.message)).toEqual([
    'body has unknown fields: threshold',
    'schedule has unknown fields: budget',
    'cases[0] has unknown fields: images',
    'cases[0].messages[0] has unknown fields: audio',
    'body has unknown fields: budget',
  ]);
  expect(mock.calls).toEqual([]);
  expect((await api.put(path, await read())).body).toMatchObject({ revision: 1 });
  expect((await api.post('/v1/evals', await read())).status).toBe(201);
});

test('a run weighs the cases, and the cheapest passing model is picked at the prices of today', async () => {
  const cases = sumCases(4).map((each, index) => ({ ...each, weight: index === 0 ? 2 : 1 }));
  const { run, read, put, add, api, path } = await setUp({ dear: 900, weak: 10, cheap: 100 }, { cases });
  const { id, status, results } = await run();
  expect(status).toBe('completed');
  expect(results).toMatchObject([
    { model: 'dear', score: 1, passed: true, cost_micros: 4 * 110 * 9 },
    { model: 'weak', score: 0.6, passed: false },
    { model: 'cheap', score: 1, passed: true, input_tokens: 400 },
  ]);
  expect((await api.get(`${path}/runs/${id}/cases/0`)).body.answers[1]).toMatchObject({
    outcome: 'fail',
    answer: '1',
    cost_micros: 11,
  });
  expect(await read()).toMatchObject({
    route: { pick: 'cheap', excluded: [{ model: 'weak', reason: 'below_threshold' }] },
    suggestions: [],
    last_run: { id },
    active_run: null,
  });
  expect((await put({ pass_threshold: 0.6 })).route.pick).toBe('weak');
  await put({});
  await add('dear', 50);
  await add('new', 20);
  await add('lavish', 5000);
  expect(await read()).toMatchObject({
    route: { pick: 'dear' },
    suggestions: [
      { reason: 'prices_changed', models: ['dear'] },
      { reason: 'new_models', models: ['new'] },
    ],
  });
  await add('dear', 50, { model: 'another' });
  expect((await read()).route.pick).toBe('cheap');
  const changed = await put({ cases: sumCases(5) });
  expect(changed).toMatchObject({ route: { pick: null }, evidence: [] });
  expect(changed.suggestions[0].reason).toBe('cases_changed');
});

test('every field of a case reaches the model', async () => {
  const messages = [
    { role: 'system', content: 'Be exact' },
    { role: 'user', content: 'Hello' },
  ];
  const format = { type: 'json_schema', json_schema: { name: 'n', schema: { type: 'object' } } };
  const fields = { system: 'Be brief', messages, max_tokens: 9, temperature: 0, response_format: format };
  const { run, mock } = await setUp(
    undefined,
    { cases: [{ ...fields, check: { type: 'exact', value: '{}' } }] },
    '{}',
  );
  expect((await run()).results[0].score).toBe(1);
  expect(mock.calls[0]).toMatchObject({
    system: 'Be brief\n\nBe exact',
    prompt: 'Hello',
    body: { max_tokens: 9, temperature: 0, response_format: format },
  });
});

test('a cut-short answer fails its case, and an outage is no evidence', async () => {
  const script = (call) =>
    call.body.model === 'down' ? { status: 401 } : { text: rightSum(call), stop: 'cut_short' };
  const { run, read } = await setUp({ short: 1, down: 1 }, {}, script);
  expect((await run()).results).toMatchObject([
    { score: 0, complete: true },
    { complete: false, error: expect.stringContaining('rejected its key') },
  ]);
  expect((await read()).evidence.map(({ model }) => model)).toEqual(['short']);
  expect((await run({ models: ['down'] })).status).toBe('failed');
});

test.each([0, 1000, 5000, 12_345])('a run never spends past a budget of %i', async (budget) => {
  let spent = 0;
  const wordy = (call) => {
    const output = Math.min(300, call.body.max_tokens);
    spent += 100 + output;
    return { text: rightSum(call), usage: { output }, stop: output < 300 ? 'cut_short' : undefined };
  };
  const { run, read } = await setUp({ a: 100, b: 100 }, { cases: sumCases(40) }, wordy);
  expect(await run({ budget_micros: budget })).toMatchObject({ status: 'stopped', cost_micros: spent });
  expect(spent).toBeLessThanOrEqual(budget);
  expect(spent).toBeGreaterThan(budget - 400);
  expect((await read()).evidence).toEqual([]);
});

test('a budget that is just enough completes, and covers no model without prices', async () => {
  const { run, add } = await setUp({ a: 100 }, { cases: sumCases(40) });
  await add('unpriced', null, { baseUrl: 'https://models.example/v1' });
  const { status, results } = await run({ budget_micros: 40 * 110 + 100 });
  expect([status, results[0].passed, results[1].error]).toEqual([
    'completed',
    true,
    expect.stringContaining('no prices'),
  ]);
});

test('a run can be stopped, and resumes after a restart without asking twice', async () => {
  const stuck = (call) => (call.prompt.startsWith('3') ? { fault: 'hang' } : rightSum(call));
  const { api, path, read, mock, close, data } = await setUp(undefined, {}, stuck);
  const start = async () => {
    const { body } = await api.post(`${path}/runs`);
    await expect.poll(async () => (await read()).active_run.results[0].cases_graded, PATIENT).toBe(3);
    return body;
  };
  const first = await start();
  expect((await api.post(`${path}/runs`)).status).toBe(409);
  expect((await api.post(`${path}/runs/${first.id}/stop`)).body.status).toBe('stopped');
  const second = await start();
  await close();
  Object.assign(mock, { script: rightSum, calls: [] });
  const restarted = await testWorkstation({ data });
  expect((await whenEnded(restarted.api, second)).results).toMatchObject([{ score: 1, cases_graded: 4 }]);
  expect(mock.calls.map(({ prompt }) => prompt)).toEqual(['3 + 3?']);
});

test('a restart does not spend again what a lost call may have cost', async () => {
  const cases = sumCases(1, { max_tokens: 1000 });
  const { api, path, mock, close, data } = await setUp({ a: 100 }, { cases }, { fault: 'hang' });
  const { body: run } = await api.post(`${path}/runs`, { budget_micros: 1200 });
  await expect.poll(() => mock.calls.length, PATIENT).toBe(1);
  await close();
  expect((await whenEnded((await testWorkstation({ data })).api, run)).status).toBe('stopped');
  expect(mock.calls).toHaveLength(1);
});

test('the weekly check reruns only for its three causes, and stops with its key', async () => {
  const schedule = { weekly: true, budget_micros: 500_000 };
  const { platform, api, owner, run, read, put, add, path } = await setUp(
    { cheap: 100, dear: 200 },
    { schedule },
  );
  async function weeksLater() {
    const before = (await read()).last_run?.id;
    await platform.store.write((tx) =>
      tx.run('UPDATE suites SET next_check_at = next_check_at - ?', 30 * 86_400_000),
    );
    await weeklyCheck.run(platform);
    const [latest] = (await api.get(`${path}/runs`)).body.data;
    return latest?.id === before ? [] : (await whenEnded(api, latest)).results.map(({ model }) => model);
  }
  expect(await weeksLater()).toEqual([]);
  await run();
  await add('lavish', 5000);
  expect(await weeksLater()).toEqual([]);
  await add('dear', 300);
  expect(await weeksLater()).toEqual(['dear']);
  await add('new', 10);
  expect(await weeksLater()).toEqual(['new']);
  await put({ cases: sumCases(2) });
  expect((await weeksLater()).sort()).toEqual(['cheap', 'dear', 'new']);
  expect(await read()).toMatchObject({
    schedule: { paid_by: 'key', stopped: null, last_checked_at: expect.any(Number) },
    last_run: { cause: 'schedule', budget_micros: 500_000 },
  });

  await put({ cases: sumCases(3) });
  await platform.store.write((tx) => tx.run('UPDATE suites SET next_check_at = 0'));
  const [key] = (await owner.get(listKeys.path)).body.keys;
  await owner.delete(pathOf(deleteKey, key));
  await weeklyCheck.run(platform);
  expect((await owner.get(path)).body).toMatchObject({
    active_run: null,
    schedule: { stopped: expect.stringContaining('revoked') },
  });
  expect((await put({}, owner)).schedule).toMatchObject({ paid_by: 'account', stopped: null });
});

test('a weekly run that could not reach its model is tried again the next day', async () => {
  const { platform, api, run, read, put, mock } = await setUp({ cheap: 100 }, { schedule: { weekly: true } });
  async function daysLater(days) {
    await platform.store.write((tx) =>
      tx.run('UPDATE suites SET next_check_at = next_check_at - ?', days * 86_400_000),
    );
    await weeklyCheck.run(platform);
    const { active_run, last_run } = await read();
    return (await whenEnded(api, active_run ?? last_run)).status;
  }
  await run();
  await put({ cases: sumCases(1) });
  mock.script = { fault: 'cut' };
  expect(await daysLater(7)).toBe('failed');
  mock.script = rightSum;
  expect(await daysLater(1)).toBe('completed');
}, 30_000);

test('failed answers go to review once', async () => {
  const { run, api, owner, suite } = await setUp({ weak: 1, cheap: 1 });
  const path = `/api/app/suites/${suite.id}/runs/${(await run()).id}/review`;
  expect((await owner.post(path, { rubric: 'sums' })).body).toMatchObject({ added: 1, known: 0 });
  expect((await owner.post(path, { rubric: 'other' })).body).toEqual({ rubric: 'sums', added: 0, known: 1 });
  const [sent] = (await api.get('/api/v1/cases?rubric=sums')).body.cases;
  expect(sent.parts.map(({ text }) => text)).toEqual(['0 + 0?', '1', 'An answer that is equal to 0']);
});

test('an empty answer goes to review too, with why it failed', async () => {
  const { run, api, owner, suite } = await setUp(undefined, { cases: sumCases(1) }, { stop: 'cut_short' });
  const path = `/api/app/suites/${suite.id}/runs/${(await run()).id}/review`;
  expect((await owner.post(path, { rubric: 'sums' })).body.added).toBe(1);
  const [{ parts, context }] = (await api.get('/api/v1/cases?rubric=sums')).body.cases;
  expect([parts[1].text, context.failure]).toEqual(['', expect.stringContaining('cut short')]);
});

test('cases are read from a spreadsheet or from JSON, with bad rows named', async () => {
  const { owner } = await testWorkstation();
  const read = async (name, text) => (await owner.post(`/api/app/suite-files?name=${name}`, text)).body;
  const csv = '\ufeffQuestion;Expected;Check;Weight\nCapital?;Paris;;2\nSum?;4;Number;\nBad;(?=a);regex;\n';
  expect(await read('a.csv', csv)).toEqual({
    cases: [
      { prompt: 'Capital?', weight: 2, check: { type: 'exact', value: 'Paris' } },
      { prompt: 'Sum?', check: { type: 'number', value: '4' } },
    ],
    problems: [expect.stringMatching(/^Line 4: .*lookaround/)],
  });
  const cases = sumCases(2);
  expect((await read('a.jsonl', cases.map((each) => JSON.stringify(each)).join('\n'))).cases).toEqual(cases);
  expect((await read('a.json', JSON.stringify({ name: 'Whole suite', cases }))).cases).toEqual(cases);
  expect((await read('a.pdf', 'x')).error).toContain('.pdf');
});
