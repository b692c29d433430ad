import { expect, test } from 'vitest';
import { fingerprint } from '#shared/starting-point.ts';
import { benchmarkStation, SMALL_SET } from '#tests/support/benchmark-station.ts';
import { reviewer, reviewOf, whenEnded } from '#tests/support/benchmarks.ts';

const ROOT = '/api/app/benchmarks';
const silent = () => reviewer(() => reviewOf());

test('an admin, but no benchmark key, can run a registered model with its own key and prices', async () => {
  const { owner, api, mock, platform } = await benchmarkStation(silent());
  await mock.register(platform, { id: 'ours', model: 'real', key: 'sk-saved', inputCost: 300, judge: false });
  const request = (id) => ({
    dataset: 'small',
    k: 1,
    modelBackend: { id, effort: 'off', contextWindow: 200_000, maxOutputTokens: 8000 },
  });
  const run = async (id) =>
    whenEnded(owner, (await owner.post(`${ROOT}/runs`, request(id))).body.benchmarkId);

  expect((await run('ours')).results.costPerReview).toBeCloseTo(0.0003, 10);
  expect(mock.calls.at(-1)).toMatchObject({
    body: { model: 'real' },
    headers: { authorization: 'Bearer sk-saved' },
  });
  expect((await run('openai')).status).toBe('completed');
  expect(mock.calls.at(-1).headers.authorization).toBeUndefined();
  expect((await api.post(`${ROOT}/runs`, request('ours'))).status).toBe(401);
  expect((await owner.post(`${ROOT}/runs`, request('absent'))).status).toBe(404);
});

test("a run's page names no field of the API", async () => {
  const { owner, run } = await benchmarkStation({ status: 404 });
  const { benchmarkId, message } = await run();
  expect(message).toContain('Check baseUrl and modelName');
  expect((await whenEnded(owner, benchmarkId)).message).toContain('Check base URL and model name');
});

test('a name or a set that changed meanwhile is not overwritten', async () => {
  const { owner, run } = await benchmarkStation(silent());
  const { benchmarkId } = await run({}, { name: 'First' });
  const rename = (name) =>
    owner.patch(`${ROOT}/runs/${benchmarkId}`, { name, startedFrom: fingerprint({ name: 'First' }) });
  expect([(await rename('Theirs')).status, (await rename('Mine')).status]).toEqual([204, 409]);

  const load = (hash) =>
    owner.post(`${ROOT}/sets`, { name: 'small', files: SMALL_SET.slice(1), startedFrom: fingerprint(hash) });
  const { hash } = (await owner.get(`${ROOT}/sets`)).body.sets[1];
  expect([(await load(null)).status, (await load(hash)).status]).toEqual([409, 200]);
});
