import { expect, test } from 'vitest';
import { HOUR_MS } from '#shared/units.ts';
import { textCase } from '#tests/support/client.ts';
import { addPerson } from '#tests/support/people.ts';
import { runReport } from '#tests/support/reports.ts';
import { importFiles, whenEnded } from '#tests/support/transfer.ts';
import { testWorkstation } from '#tests/support/workstation.ts';
import { addJudgment, addLabel, removeCase, requireCase, withdrawLabel } from '#features/cases/index.ts';

const range = (from, count) => Array.from({ length: count }, (_, index) => from + index);

/** Cases are named by number. Each label is given a moment after whatever came before it. */
async function reviewing() {
  const workstation = await testWorkstation();
  const { api, owner, platform, projectId } = workstation;
  const eachCase = (numbers, work) =>
    platform.store.write((tx) =>
      numbers.forEach((number) => work(tx, requireCase(tx, projectId, `c${number}`))),
    );
  const tick = () => new Promise((resolve) => setTimeout(resolve, 3));
  return {
    ...workstation,
    eachCase,
    log: async (numbers, verdict, fields = {}) => {
      await tick();
      const judgment = { rubricVersion: 1, verdict };
      await api.post('/api/v1/cases/batch', {
        cases: numbers.map((number) => textCase(`c${number}`, 'x', { judgment, ...fields })),
      });
    },
    label: async (numbers, verdict, queue, reviewer = 'A') => {
      await tick();
      await eachCase(numbers, (tx, record) =>
        addLabel(tx, record, { verdict, queue, reviewer, uid: `${reviewer}-${queue}` }),
      );
    },
    withdraw: async (numbers, queue) => {
      await tick();
      await eachCase(numbers, (tx, record) => withdrawLabel(tx, record, `A-${queue}`));
    },
    estimates: async () => (await owner.get('/api/app/rubrics/support/estimates')).body,
  };
}

/** Of 1,000 cases, a search finds 100 fails, and then 9 of 90 draws fail. */
async function searchedThenDrawn() {
  const assay = await reviewing();
  await assay.log(range(0, 1000), 'pass');
  await assay.label(range(0, 100), 'fail', 'filter');
  await assay.label(range(100, 9), 'fail', 'random');
  await assay.label(range(109, 81), 'pass', 'random', 'B');
  return assay;
}

test('cases labelled from a search count as themselves, and the draws estimate the rest', async () => {
  const { estimates } = await searchedThenDrawn();
  expect(await estimates()).toMatchObject({
    labels: 90,
    picked: 100,
    failRate: { value: expect.closeTo(0.19, 6) },
  });
});

test("the queues' draws count alike, whatever was in another reviewer's hand", async () => {
  const assay = await reviewing();
  await assay.log(range(0, 200), 'pass');
  await assay.label(range(0, 50), 'fail', 'filter');
  const people = { random: assay.owner, balanced: await addPerson(assay, 'Second') };
  const offered = [];
  for (const [queue, person] of Object.entries(people)) {
    const request = { rubric: 'support', queue, holder: 'tab', held: [], passedOver: [], want: 10 };
    const { cases } = (await person.post('/api/app/review/hand', request)).body;
    offered.push(...cases.map(({ externalId, revisionId }) => ({ person, externalId, revisionId })));
  }
  for (const [turn, { person, ...shown }] of offered.toReversed().entries()) {
    const verdict = turn < 4 ? 'fail' : 'pass';
    await person.post('/api/app/labels', { uid: crypto.randomUUID(), ...shown, verdict, fromQueue: true });
  }
  // Fifty fails, and a fifth of the other 150.
  expect(await assay.estimates()).toMatchObject({ labels: 20, failRate: { value: expect.closeTo(0.4, 6) } });
});

test('fails that are searched for after the draws are not counted twice', async () => {
  const { estimates, label } = await searchedThenDrawn();
  await label(range(500, 40), 'fail', 'filter');
  expect((await estimates()).failRate.value).toBeCloseTo(0.19, 6);
});

test('a draw stays one when its label is corrected, or a second reviewer has it', async () => {
  const { estimates, label, withdraw } = await searchedThenDrawn();
  await withdraw([100], 'random');
  expect((await estimates()).labels).toBe(89);
  await label([100], 'pass', null);
  await label([101], 'fail', 'overlap', 'B');
  expect(await estimates()).toMatchObject({ labels: 90, failRate: { value: expect.closeTo(0.18, 6) } });
});

test('cases whose picked labels were withdrawn are left to later draws', async () => {
  const { estimates, withdraw } = await searchedThenDrawn();
  await withdraw(range(0, 100), 'filter');
  expect(await estimates()).toMatchObject({ picked: 0, unreached: 100 });
});

test('cases that are logged later are estimated from later draws, whatever date they carry', async () => {
  const { estimates, log, label } = await reviewing();
  await log(range(0, 100), 'pass');
  await label(range(0, 40), 'fail', 'random');
  await log(range(100, 900), 'pass', { createdAt: '2020-01-01T00:00:00Z' });
  expect(await estimates()).toMatchObject({ unreached: 900, failRate: { value: 1 } });
  await label(range(100, 40), 'pass', 'random');
  expect(await estimates()).toMatchObject({ unreached: 0, failRate: { value: expect.closeTo(0.1, 1) } });
});

test('balanced draws are weighted back, with the searched cases, in a report as on Overview', async () => {
  const { api, owner, estimates, log, label } = await reviewing();
  await log(range(0, 100), 'fail');
  await log(range(100, 900), 'pass');
  await label(range(900, 20), 'fail', 'filter');
  await label([...range(0, 27), 100, 101], 'fail', 'balanced');
  await label([...range(27, 18), ...range(102, 42)], 'pass', 'balanced');
  // The product catches 60 fails, and lets through the 20 that were found and 40 more.
  expect(await estimates()).toMatchObject({
    failRate: { value: expect.closeTo(0.12) },
    failRecall: { value: expect.closeTo(0.5) },
    escapedPerThousand: { value: expect.closeTo(60) },
  });
  const { headline } = (await owner.get(`/api/app/reports/${(await runReport(api)).id}`)).body;
  expect(headline).toMatchObject({ basis: 'weighted', product: { value: expect.closeTo(0.5) } });
  expect(headline.notes[0]).toContain('41% of these labelled cases but 10% of all');
});

test('the chart follows deletions, and survives a verdict dated next year', async () => {
  const { estimates, log, eachCase } = await reviewing();
  const fails = async () => (await estimates()).hours.reduce((sum, hour) => sum + hour.fails, 0);
  await log(range(0, 5), 'fail');
  const createdAt = Date.now() + 365 * 24 * HOUR_MS;
  const lastYear = Date.now() - 365 * 24 * HOUR_MS;
  await eachCase([3], (tx, record) =>
    addJudgment(tx, record, { source: 'product', rubricVersion: 1, verdict: 'fail', createdAt: lastYear }),
  );
  await eachCase([0], (tx, record) =>
    addJudgment(tx, record, { source: 'product', rubricVersion: 1, verdict: 'fail', createdAt }),
  );
  expect(await fails()).toBe(5);
  await eachCase([1, 2], (tx, record) => removeCase(tx, record.id));
  expect(await fails()).toBe(3);
});

test('the chart follows an import that is undone and made again', async () => {
  const { owner, estimates } = await reviewing();
  const files = { 'cases.csv': 'id,reply,product\na,One,fail\nb,Two,pass\n' };
  const { id } = await importFiles(owner, files);
  await owner.post(`/api/app/imports/${id}/undo`);
  await whenEnded(owner, id);
  expect((await estimates()).hours).toEqual([]);
  await importFiles(owner, files);
  expect((await estimates()).hours).toMatchObject([{ passes: 1, fails: 1 }]);
});
