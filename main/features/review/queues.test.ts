import { expect, onTestFinished, test, vi } from 'vitest';
import { LEASE_MS } from '#shared/contracts/review/queues.ts';
import { textCase } from '#tests/support/client.ts';
import { addPerson } from '#tests/support/people.ts';
import { testWorkstation } from '#tests/support/workstation.ts';
import { addJudgment, removeCase, requireCase, sampleCases } from '#features/cases/index.ts';
import { requireRubric } from '#features/rubrics/index.ts';
import { offerRankedQueue, randomLabelCounts } from './index.ts';

const range = (length) => Array.from({ length }, (_, index) => index);
const idsOf = (hand) => hand.cases.map((each) => each.externalId);
const revisionsOf = (hand) => hand.cases.map((each) => each.revisionId);

async function withCases(count, productVerdict = (_index) => 'pass') {
  const assay = await testWorkstation();
  const cases = range(count).map((index) =>
    textCase(`c${index}`, `Reply ${index % 2 ? 'odd' : 'even'}`, {
      judgment: { rubricVersion: 1, verdict: productVerdict(index), reasons: ['secret reason'] },
    }),
  );
  await assay.api.post('/api/v1/cases/batch', { cases });
  const { store } = assay.platform;
  const history = async (id) => (await assay.api.get(`/api/v1/cases/${id}/labels`)).body.labels;
  return { ...assay, store, history, rubric: requireRubric(store, assay.projectId, 'support') };
}

async function draw(person, request = {}) {
  const defaults = { rubric: 'support', queue: 'random', holder: 'tab', held: [], passedOver: [], want: 24 };
  const answer = await person.post('/api/app/review/hand', { ...defaults, ...request });
  expect(answer.status).toBe(200);
  return answer.body;
}

async function label(person, { externalId, revisionId }, verdict, extra = {}) {
  const body = { uid: crypto.randomUUID(), externalId, revisionId, verdict, fromQueue: true, ...extra };
  return (await person.post('/api/app/labels', body)).body;
}

test('a hand holds no verdict, and its label reveals them and records the chance', async () => {
  const { owner } = await withCases(40, () => 'fail');
  const hand = await draw(owner, { want: 2 });
  expect(JSON.stringify(hand)).not.toMatch(/fail|secret|chance/);
  expect(hand.left).toBe(40);
  expect(await label(owner, hand.cases[1], 'pass', { chance: 0.9, queue: 'newest' })).toMatchObject({
    product: { verdict: 'fail', reasons: ['secret reason'] },
    label: { queue: 'random', chance: 1 / 39, verdictVisible: false },
  });
  expect((await label(owner, hand.cases[1], 'fail')).label.verdictVisible).toBe(true);
  expect((await label(owner, hand.cases[0], 'fail', { fromQueue: false })).label).toMatchObject({
    queue: null,
    verdictVisible: true,
  });
});

test('random draws are uniform, however the ids cluster', async () => {
  const isFail = (index) => (index >= 100 && index < 199) || index === 990;
  const { store, projectId } = await withCases(1000, (index) => (isFail(index) ? 'fail' : 'pass'));
  const [size, drawsEach] = [100, 30];
  const samples = await Promise.all(
    range(size * drawsEach).map(() => sampleCases(store, { projectId, product: 'fail' }, 2)),
  );
  const counts = Map.groupBy(samples, ({ ids }) => ids[0]);
  const chiSquare = counts
    .values()
    .reduce((sum, { length }) => sum + (length - drawsEach) ** 2 / drawsEach, 0);
  expect([counts.size, samples[0].among]).toEqual([size, size]);
  // Eight standard deviations, which a fair draw never reaches.
  expect(chiSquare).toBeLessThan(size + 8 * Math.sqrt(2 * size));
});

test('the balanced queue draws each verdict equally often, at the chance that it records', async () => {
  const { owner, store } = await withCases(1000, (index) => (index < 50 ? 'fail' : 'pass'));
  let fails = 0;
  for (const _ of range(20)) {
    const hand = await draw(owner, { queue: 'balanced' });
    fails += idsOf(hand).filter((id) => Number(id.slice(1)) < 50).length;
  }
  expect(Math.abs(fails - 240)).toBeLessThan(75);
  const [first] = (await draw(owner, { queue: 'balanced', want: 1 })).cases;
  const outcome = await label(owner, first, 'fail');
  expect(outcome.label.chance).toBe(1 / 2 / (outcome.product.verdict === 'fail' ? 50 : 950));
  expect(randomLabelCounts(store, 1)[outcome.product.verdict]).toEqual({ labels: 1, fails: 1 });
});

test('the counts of random labels follow verdicts, revisions, undo and deletion', async () => {
  const { owner, api, store, rubric, platform, projectId } = await withCases(6);
  const [a, b, c, d, e] = (await draw(owner, { want: 5 })).cases;
  for (const each of [a, b, c, d, e]) await label(owner, each, 'fail', { uid: 'first' });
  await label(owner, (await draw(owner, { queue: 'newest' })).cases[0], 'fail');
  await api.post(`/api/v1/cases/${a.externalId}/judgments`, { rubricVersion: 1, verdict: 'fail' });
  await api.post('/api/v1/cases', textCase(b.externalId, 'Rewritten'));
  await owner.delete(`/api/v1/cases/${c.externalId}/labels/first`);
  await store.write((tx) => removeCase(tx, requireCase(store, projectId, d.externalId).id));
  await api.post(`/api/v1/cases/${e.externalId}/labels`, { verdict: 'pass', adjudicates: true });
  expect(randomLabelCounts(store, rubric.id)).toEqual({
    fail: { labels: 1, fails: 1 },
    pass: { labels: 1, fails: 0 },
    none: { labels: 0, fails: 0 },
  });
});

test('reviewers get different cases, and share a short queue evenly', async () => {
  const assay = await withCases(10);
  const second = await addPerson(assay, 'Second');
  const first = await draw(assay.owner);
  const theirs = await draw(second);
  expect(revisionsOf(theirs).toReversed()).toEqual(revisionsOf(first).slice(5));
  expect(await draw(assay.owner, { held: revisionsOf(first) })).toMatchObject({
    cases: [],
    lost: revisionsOf(first).slice(5),
    withOthers: 5,
  });
});

test('a reload keeps its leases, and an abandoned lease expires without losing its late label', async () => {
  const assay = await withCases(1);
  const second = await addPerson(assay, 'Second');
  const hand = await draw(assay.owner);
  await assay.owner.post('/api/app/review/release', { rubric: 'support', holder: 'tab' });
  expect((await draw(assay.owner, { held: revisionsOf(hand), resend: true })).cases).toEqual(hand.cases);
  expect(await draw(second)).toMatchObject({ cases: [], left: 1, withOthers: 1 });
  vi.setSystemTime(Date.now() + LEASE_MS + 1);
  onTestFinished(() => void vi.useRealTimers());
  expect(idsOf(await draw(second))).toEqual(['c0']);
  expect((await label(assay.owner, hand.cases[0], 'pass')).label).toMatchObject({
    queue: 'random',
    chance: 1,
  });
});

test('overlap sends a case to a second reviewer blind, and a disagreement to adjudication', async () => {
  const assay = await withCases(1);
  const { owner, api } = assay;
  const second = await addPerson(assay, 'Second');
  await owner.put('/api/app/rubrics/support/overlap', { overlap: 1 });
  const hand = await draw(owner);
  expect((await label(owner, hand.cases[0], 'fail')).label.standing).toBe('needs-second');
  expect(await draw(owner)).toMatchObject({ cases: [], left: 0 });
  expect(await draw(second)).toEqual(hand);
  expect(await label(second, hand.cases[0], 'pass')).toMatchObject({
    label: { standing: 'disputed', queue: 'overlap', verdictVisible: false },
    others: [{ verdict: 'fail' }],
  });
  const [disputed] = (await draw(owner, { queue: 'adjudication' })).cases;
  expect(disputed.dispute.map(({ verdict }) => verdict)).toEqual(['fail', 'pass']);
  await label(owner, disputed, 'pass', { adjudicates: true });
  expect((await api.get('/api/v1/rubrics/support/reviewer-agreement')).body).toMatchObject({
    cases: 1,
    disagreements: 1,
    disputed: 0,
  });
});

test('overlap takes about the share that is set', async () => {
  const { owner, api } = await withCases(200);
  await owner.put('/api/app/rubrics/support/overlap', { overlap: 0.25 });
  for (let hand = await draw(owner); hand.left > 0; hand = await draw(owner)) {
    await Promise.all(hand.cases.map((each) => label(owner, each, 'pass')));
  }
  const { length } = (await api.get('/api/v1/cases?standing=needs-second&limit=200')).body.cases;
  expect(Math.abs(length - 50)).toBeLessThan(20);
});

test('each ordered queue offers its own cases', async () => {
  const { owner, api, store, platform, projectId, rubric } = await withCases(6);
  const record = (id) => requireCase(store, projectId, id);
  for (const id of ['c0', 'c1']) await api.post(`/api/v1/cases/${id}/labels`, { verdict: 'fail' });
  await api.post('/api/v1/cases', textCase('c1', 'Rewritten'));
  const revisionIds = ['c2', 'c0', 'c5'].map((id) => record(id).revisionId);
  await store.write((tx) => {
    addJudgment(tx, record('c3'), { source: 'regrade', rubricVersion: 1, verdict: 'fail' });
    offerRankedQueue(tx, rubric, { name: 'ranked', title: 'Ranked', about: '', revisionIds });
  });
  const offered = async (request) => idsOf(await draw(owner, request));
  expect(await offered({ queue: 'newest' })).toEqual(['c5', 'c4', 'c3', 'c2', 'c1']);
  expect(await offered({ queue: 'newest', passedOver: revisionIds })).toEqual(['c4', 'c3', 'c1']);
  expect((await draw(owner, { queue: 'changed' })).cases).toMatchObject([
    { externalId: 'c1', isChanged: true },
  ]);
  expect(await offered({ queue: 'disagree' })).toEqual(['c3']);
  expect(await offered({ queue: 'ranked' })).toEqual(['c2', 'c5']);
  expect(await offered({ queue: 'selection', cases: revisionIds })).toEqual(['c2', 'c0', 'c5']);
  expect(await offered({ queue: 'filter', filter: { q: 'even' } })).toEqual(['c4', 'c2']);
  expect(await offered({ queue: 'filter', filter: { label: 'fail' } })).toEqual(['c0']);
  const [shown] = (await draw(owner, { queue: 'filter', filter: { product: 'pass' } })).cases;
  expect((await label(owner, shown, 'pass')).label).toMatchObject({
    queue: 'filter',
    chance: 1,
    verdictVisible: true,
  });
});
