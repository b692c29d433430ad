import { expect, test } from 'vitest';
import { fingerprint } from '#shared/starting-point.ts';
import { addPerson } from '#tests/support/people.ts';
import { testWorkstation } from '#tests/support/workstation.ts';

const PATH = '/api/app/keymap';

test('each person has their own keys, and a bad map changes nothing', async () => {
  const assay = await testWorkstation();
  const viewer = await addPerson(assay, 'Viewer A', 'viewer');
  const keys = { 'review.pass': ['A'], 'review.skip': [] };

  await viewer.put(PATH, { keys });
  expect((await viewer.put(PATH, { keys: { 'review.pass': 'B' } })).body.error).toBe(
    'keys.review.pass must be an array',
  );

  expect((await viewer.get(PATH)).body).toEqual({ keys });
  expect((await assay.owner.get(PATH)).body).toEqual({ keys: {} });
});

test('keys saved from an older tab replace nothing', async () => {
  const { owner } = await testWorkstation();
  const save = (keys) => owner.put('/api/app/keymap', { keys, startedFrom: fingerprint({}) });
  await save({ 'review.pass': ['A'] });
  expect((await save({ 'review.skip': ['B'] })).status).toBe(409);
  expect((await owner.get('/api/app/keymap')).body).toEqual({ keys: { 'review.pass': ['A'] } });
});
