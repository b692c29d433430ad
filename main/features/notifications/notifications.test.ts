import { expect, test } from 'vitest';
import { addPerson } from '#tests/support/people.ts';
import { testWorkstation } from '#tests/support/workstation.ts';
import { notify } from './index.ts';

const PATH = '/api/app/notifications';
const listed = async (client) => (await client.get(PATH)).body.notifications;
const titles = async (client) => (await listed(client)).map(({ title }) => title);
const ring = ({ platform }, notices) =>
  platform.store.write((tx) => notices.forEach((notice) => notify(tx, notice)));

test('a notification reaches its project, its person or the owner, and nobody else', async () => {
  const assay = await testWorkstation();
  const other = await assay.addProject('Other');
  const reviewer = await addPerson(assay, 'Reviewer A');
  await ring(assay, [
    { projectId: assay.projectId, title: 'project' },
    { projectId: other.projectId, title: 'other project' },
    { personId: reviewer.id, title: 'person' },
    { projectId: assay.projectId, personId: reviewer.id, title: 'person in project' },
    { title: 'owner' },
  ]);

  expect(await titles(reviewer)).toEqual(['person in project', 'person', 'project', 'API key created']);
  expect(await titles(assay.owner)).toEqual(['owner', 'project', 'API key created']);
  const named = await reviewer.get(PATH, { 'x-assay-project': String(other.projectId) });
  expect(named.text).not.toContain('other project');
});

test('reading marks only what one person has seen', async () => {
  const assay = await testWorkstation();
  const reviewer = await addPerson(assay, 'Reviewer A');
  const [seen] = await listed(reviewer);
  await ring(assay, [{ projectId: assay.projectId, title: 'Report failed', isFailure: true }]);

  for (const _ of [1, 2])
    expect((await reviewer.post(`${PATH}/read`, { through: seen.id })).status).toBe(204);

  expect(await listed(reviewer)).toMatchObject([{ isRead: false, isFailure: true }, { isRead: true }]);
  expect(await listed(assay.owner)).toMatchObject([{ isRead: false }, { isRead: false }]);
});

test('a busy project keeps its newest hundred, and pushes out no other’s', async () => {
  const assay = await testWorkstation();
  const other = await assay.addProject('Other');
  await ring(
    assay,
    Array.from({ length: 250 }, (_, n) => ({ projectId: assay.projectId, title: `n${n}` })),
  );

  expect((await titles(assay.owner)).at(-1)).toBe('n150');
  expect(assay.platform.store.value('SELECT count(*) FROM notifications')).toBe(101);
  expect(await titles(other.owner)).toEqual(['API key created']);
});
