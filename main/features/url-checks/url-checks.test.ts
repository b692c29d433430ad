import { expect, test } from 'vitest';
import { mockModel, verdictReply } from '#tests/support/mock-model.ts';
import { loopbackSite } from '#tests/support/network.ts';
import { addPerson } from '#tests/support/people.ts';
import { testWorkstation } from '#tests/support/workstation.ts';
import { findBrowser } from './find-browser.ts';
import { toRulings } from './rulings.ts';
import { runDueChecks } from './runs.ts';
import { pageUrl } from './services.ts';

const ROOT = '/api/app/url-checks';
const CRITERIA = ['The name is shown', 'The price is shown'];

async function addCheck(person, baseUrl, extra = {}) {
  const service = await person.post(`${ROOT}/services`, { name: 'Shop', baseUrl });
  return (
    await person.post(`${ROOT}/services/${service.body.id}/checks`, {
      page: '/kettle',
      criteria: CRITERIA,
      ...extra,
    })
  ).body.id;
}

async function ended(person, runId) {
  const read = async () => (await person.get(`${ROOT}/runs/${runId}`)).body;
  await expect.poll(async () => (await read()).outcome, { timeout: 60_000 }).not.toBe('running');
  return read();
}

const runNow = async (person, checkId) =>
  ended(person, (await person.post(`${ROOT}/checks/${checkId}/runs`)).body.id);

test('each criterion is judged, a change rings the bell, and a run can go to review', async () => {
  let text = 'Kettle, $24';
  await using shop = await loopbackSite((_request, response) => response.end(text));
  await using judge = await mockModel(({ prompt }) =>
    prompt.includes('$24')
      ? verdictReply()
      : verdictReply([2], ['1. It says Kettle.', '2. There is no price.']),
  );
  const { owner, api, platform } = await testWorkstation();
  const checkId = await addCheck(owner, shop.url);
  const bell = () => platform.store.column("SELECT title FROM notifications WHERE title LIKE 'A check%'");

  expect(await runNow(owner, checkId)).toMatchObject({
    outcome: 'captured',
    hasScreenshot: true,
    problem: expect.stringContaining('judge'),
  });

  await judge.register(platform);
  expect((await runNow(owner, checkId)).outcome).toBe('pass');
  expect(judge.calls[0].images).toBe(1);
  expect(bell()).toEqual([]);

  text = 'Kettle';
  const failed = await runNow(owner, checkId);
  expect(failed.rulings).toEqual([
    { criterion: CRITERIA[0], verdict: 'pass', note: 'It says Kettle.' },
    { criterion: CRITERIA[1], verdict: 'fail', note: 'There is no price.' },
  ]);
  await expect.poll(bell).toEqual(['A check of Shop fails']);

  const { externalId, rubric } = (await owner.post(`${ROOT}/runs/${failed.id}/case`)).body;
  expect((await api.get(`/api/v1/cases/${externalId}`)).body).toMatchObject({
    parts: [{ type: 'image' }, { text: 'Kettle' }, { data: { status: 200 } }],
    product: { verdict: 'fail' },
  });
  expect((await api.get(`/api/v1/rubrics/${rubric}`)).body.rules).toEqual(CRITERIA);
}, 120_000);

test('checks are private to their person, and only the owner adds a private address', async () => {
  const workstation = await testWorkstation();
  await using shop = await loopbackSite(() => {});
  const admin = await addPerson(workstation, 'Admin', 'admin');
  const checkId = await addCheck(workstation.owner, shop.url);
  expect((await admin.get(`${ROOT}/services`)).body.services).toEqual([]);
  expect((await admin.post(`${ROOT}/checks/${checkId}/runs`)).status).toBe(404);
  for (const baseUrl of [shop.url, 'file:///etc/hosts', 'https://user:secret@shop.example']) {
    expect(await admin.post(`${ROOT}/services`, { name: 'Shop', baseUrl })).toMatchObject({
      status: 400,
      body: { error: expect.stringMatching(/^baseUrl/) },
    });
  }
  for (const page of ['file:///etc/hosts', 'javascript:alert(1)', 'http://127.0.0.1:1/']) {
    expect(
      (await workstation.owner.put(`${ROOT}/checks/${checkId}`, { page, criteria: CRITERIA })).body.error,
    ).toMatch(/^page/);
  }
});

test('a scheduled check runs once when it is due, and a run can be cancelled', async () => {
  await using silent = await loopbackSite(() => {});
  const { owner, platform } = await testWorkstation();
  const [scheduled, onDemand] = [
    await addCheck(owner, silent.url, { everyMinutes: 15 }),
    await addCheck(owner, silent.url),
  ];
  const runsOf = async (id) => (await owner.get(`${ROOT}/checks/${id}/runs`)).body.runs;
  const tick = () => runDueChecks.run(platform, new AbortController().signal);

  await tick();
  await owner.post(`${ROOT}/runs/${(await runsOf(scheduled))[0].id}/cancel`);
  await tick();
  expect([await runsOf(scheduled), await runsOf(onDemand)]).toMatchObject([[{ outcome: 'cancelled' }], []]);

  await platform.store.write((tx) => tx.run('UPDATE url_runs SET created_at = created_at - 86400000'));
  await tick();
  await tick();
  expect(await runsOf(scheduled)).toHaveLength(2);
});

test('a page is found under its base URL', () => {
  const pages = ['', '/', 'cart?n=1', '/cart', 'https://other.example/a'];
  expect(pages.map((page) => pageUrl('https://shop.example/en', page))).toEqual([
    'https://shop.example/en',
    'https://shop.example/en/',
    'https://shop.example/en/cart?n=1',
    'https://shop.example/en/cart',
    'https://other.example/a',
  ]);
});

test('a fail that cites no rule passes no criterion', () => {
  expect(toRulings(CRITERIA, { verdict: 'fail', brokenRules: [], reasons: ['It is blank'] })).toEqual({
    rulings: CRITERIA.map((criterion) => ({ criterion, verdict: null, note: null })),
    remarks: ['It is blank'],
  });
});

test('a browser that was named but is missing is not swapped for another', () => {
  expect(findBrowser({ ...process.env, ASSAY_BROWSER: '/absent/chrome' })).toBeUndefined();
});
