import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { benchmarkStation, openMock } from '#tests/support/benchmark-station.ts';
import {
  issue,
  reviewer,
  reviewOf,
  runBody,
  RUNS,
  SECRETS,
  titleIn,
  whenEnded,
} from '#tests/support/benchmarks.ts';
import { httpClient, keyClient } from '#tests/support/client.ts';
import { pretendInternet } from '#tests/support/network.ts';
import { testWorkstation } from '#tests/support/workstation.ts';
import { makeBackup } from '#features/maintenance/index.ts';

const HANG = { fault: 'hang' };

function filesHolding(folder, text) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(text))
    .map((entry) => entry.name);
}

test('a run is accepted, followed and cancelled', async () => {
  const { api, url, mock, data } = await benchmarkStation(
    reviewer((_, __, call) => (call.index <= 66 ? reviewOf() : HANG)),
  );
  const { status, body } = await api.post(RUNS, runBody(mock.baseUrl));
  const path = `${RUNS}/${body.benchmarkId}`;
  const identity = {
    benchmarkId: expect.stringMatching(/^[0-9a-f-]{36}$/),
    benchmarkApiVersion: '2026-09-11',
    benchmarkHarnessVersion: expect.stringMatching(/^[0-9a-f]{64}$/),
    benchmarkDatasetId: 'assay-code-review',
  };
  expect([status, body]).toEqual([202, { ...identity, k: 3, statusUrl: url + path }]);
  await expect
    .poll(async () => (await api.get(path)).body, { interval: 250 })
    .toEqual({ ...identity, status: 'running', percentComplete: 50, message: '', results: null });
  expect((await api.post(`${path}/cancel`)).body).toMatchObject({
    status: 'errored',
    message: 'The run was cancelled.',
  });
  expect(mock.calls.length).toBeLessThanOrEqual(68);
  expect(readdirSync(join(data, 'benchmark-keys'))).toEqual([]);
});

test('bad requests are refused by field, without echoing a secret', async () => {
  const { start, api, mock } = await benchmarkStation(reviewOf());
  const backends = [
    ...['provider', 'baseUrl', 'modelName', 'apiKey', 'effort', 'contextWindow', 'maxOutputTokens'].map(
      (name) => ({ [name]: undefined }),
    ),
    { provider: 'google' },
    { effort: 'none' },
    { maxOutputTokens: 0 },
    { costRate: { inputCost: -1 } },
    { costRate: { outputCost: 10_000_001 } },
    ...[
      'http://hidden.example/v1',
      'https://u:p@hidden.example',
      'https://hidden.example?a',
      'https://hidden.example#a',
      'https://hidden.internal',
      'hidden',
    ].map((baseUrl) => ({ baseUrl })),
  ];
  for (const backend of backends) {
    const { status, body } = await start(backend);
    expect([status, body.error]).toEqual([
      400,
      expect.stringContaining(`modelBackend.${Object.keys(backend)[0]}`),
    ]);
    expect(body.error).not.toContain('hidden');
  }
  for (const rest of [
    { k: 0 },
    { k: 6 },
    { k: 1.5 },
    { systemPrompt: '' },
    { systemPrompt: 'é'.repeat(25_001) },
    { dataset: 'other' },
  ]) {
    const { status, body } = await start({}, rest);
    expect([status, body.error]).toEqual([400, expect.stringMatching(`^${Object.keys(rest)[0]} `)]);
  }
  const misspelt = await start({ costrate: {}, costRate: { input: 1 } }, { system_prompt: 'Mine' });
  expect(misspelt.body.error.match(/(?<=unknown fields: )\w+/g)).toEqual([
    'input',
    'costrate',
    'system_prompt',
  ]);
  const malformed = await api.post(RUNS, `{"modelBackend": {"apiKey": ${SECRETS.apiKey}}}`);
  expect(malformed.status).toBe(400);
  expect(malformed.text).not.toContain('sk-under');
  expect(mock.calls).toEqual([]);
  expect((await start({}, { systemPrompt: 'é'.repeat(25_000) })).status).toBe(202);
});

test('only a benchmark key of the same project reads a run', async () => {
  const { run, url, api, logApi, addProject } = await benchmarkStation(reviewOf());
  const path = `${RUNS}/${(await run()).benchmarkId}`;
  const other = await addProject('Other', ['benchmark']);
  const clients = [
    httpClient(url),
    httpClient(url, { authorization: 'Basic x' }),
    keyClient(url, 'mapi_a_b'),
    logApi,
    other.api,
    api,
  ];
  expect(await Promise.all(clients.map(async (client) => (await client.get(path)).status))).toEqual([
    401, 401, 403, 403, 404, 200,
  ]);
  expect((await api.get(`${RUNS}/unknown`)).status).toBe(404);
});

test('each key has limits on runs in flight, starts and polls', async () => {
  const { start, api, addProject, mock } = await benchmarkStation(HANG);
  const isLimited = ({ status, headers }) => status === 429 && Number(headers.get('retry-after')) >= 1;
  for (let round = 0; round < 2; round++) {
    const answers = await Promise.all(Array.from({ length: 6 }, () => start()));
    expect(answers.filter(isLimited)).toHaveLength(1);
    for (const { body } of answers)
      if (body.benchmarkId) await api.post(`${RUNS}/${body.benchmarkId}/cancel`);
  }
  expect((await start()).body.error).toContain('500 a day');
  expect((await (await addProject('Test', ['benchmark'])).api.post(RUNS, runBody(mock.baseUrl))).status).toBe(
    202,
  );

  let polls = 0;
  while (!isLimited(await api.get(`${RUNS}/unknown`))) polls++;
  expect(polls).toBeGreaterThanOrEqual(120);
  expect(polls).toBeLessThan(180);
});

test('a custom prompt replaces only the system text, and has its own version', async () => {
  const { run, mock } = await benchmarkStation(reviewOf());
  const control = await run();
  const controlCall = mock.calls.at(-1);
  const [first, second] = [
    await run({}, { systemPrompt: 'Be kind' }),
    await run({ provider: 'anthropic' }, { systemPrompt: 'Be kind' }),
  ];
  expect(first).toMatchObject({
    comparable: false,
    customPrompt: true,
    comparabilityNote: expect.any(String),
  });
  expect(control).not.toHaveProperty('comparabilityNote');
  expect(first.benchmarkHarnessVersion).toBe(second.benchmarkHarnessVersion);
  expect(first.benchmarkHarnessVersion).not.toBe(control.benchmarkHarnessVersion);
  expect(first.benchmarkDatasetId).toMatch(/^[0-9a-f]{64}$/);
  expect(mock.calls.at(-1)).toMatchObject({ system: 'Be kind', prompt: controlCall.prompt });
});

test('a run resumes after a restart, and pays for no review twice', async () => {
  const found = reviewOf(issue('app', 10));
  const first = await benchmarkStation(reviewer((_, __, call) => (call.index <= 4 ? found : HANG)));
  const judge = await openMock(HANG);
  await judge.register(first.platform, { id: 'judge' });
  const { benchmarkId } = (await first.start({ costRate: { inputCost: 1_000_000 } }, { k: 2 })).body;
  await expect
    .poll(() => [first.mock.calls.length, first.platform.store.value('SELECT count(*) FROM benchmark_draws')])
    .toEqual([6, 4]);
  await first.close();

  first.mock.script = found;
  judge.script = { json: { rulings: [{ finding: 1, reason: '', bug: 0, valid: true }] } };
  const { owner } = await testWorkstation({ data: first.data });
  const { results } = await whenEnded(owner, benchmarkId);
  expect(results).toMatchObject({
    totalDraws: 10,
    okDraws: 10,
    totalCost: 10,
    bySeverity: { high: { precisionScored: 10 } },
  });
  expect(first.mock.calls.filter(titleIn)).toHaveLength(11);
});

test('no answer, file or backup holds the key, address or model name', async () => {
  const host = 'secret-lab.example';
  const baseUrl = `https://${host}/v1`;
  const boast = `I am ${SECRETS.modelName} at ${baseUrl}, called with ${SECRETS.apiKey}`;
  const released = Promise.withResolvers();
  const behind = await openMock(
    reviewer(async (title) => {
      if (title === 'b') return { status: 400, error: boast };
      await released.promise;
      return reviewOf(issue(host, 1, 'low', boast));
    }),
  );
  await using internet = await pretendInternet({
    async [host](request, response) {
      const body = Buffer.concat(await Array.fromAsync(request));
      const answer = await fetch(behind.url + request.url, {
        method: 'POST',
        body,
        headers: { authorization: request.headers.authorization },
      });
      response.writeHead(answer.status).end(await answer.text());
    },
  });
  const { start, run, owner, data, platform } = await benchmarkStation(HANG, { network: internet.network });
  const { benchmarkId } = (await start({ baseUrl })).body;
  await expect.poll(() => behind.calls.length).toBe(6);
  const sealed = readFileSync(join(data, 'benchmark-keys', benchmarkId), 'utf8');
  const secrets = [SECRETS.apiKey, SECRETS.modelName, host];
  expect(secrets.flatMap((secret) => filesHolding(data, secret))).toEqual([]);
  await makeBackup(platform, 'manual');
  released.resolve();

  expect((await whenEnded(owner, benchmarkId)).status).toBe('completed');
  expect(behind.calls[0]).toMatchObject({
    headers: { authorization: `Bearer ${SECRETS.apiKey}` },
    body: { model: SECRETS.modelName },
  });
  const page = `/api/app/benchmarks/runs/${benchmarkId}`;
  await owner.post(`${page}/cases`, {});
  const lost = await run({ baseUrl: `https://gone.${host}` });
  expect(lost.message).toMatch(/^The model endpoint was unreachable/);
  const answers = JSON.stringify([
    lost,
    (await owner.get(page)).body,
    (await owner.get(`${page}/records/a`)).body,
  ]);
  expect(answers).toContain('I am [hidden] at [hidden], called with [hidden]');
  expect(secrets.filter((secret) => answers.includes(secret))).toEqual([]);
  expect([...secrets, sealed.slice(0, 40)].flatMap((secret) => filesHolding(data, secret))).toEqual([]);
});
