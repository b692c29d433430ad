import { expect, test } from 'vitest';
import { fingerprint } from '#shared/starting-point.ts';
import { httpClient, signInCookie, textCase } from '#tests/support/client.ts';
import { runAssay } from '#tests/support/command.ts';
import { filesHolding } from '#tests/support/folder-bytes.ts';
import { addPerson, TEST_PASSWORD as password } from '#tests/support/people.ts';
import { testWorkstation } from '#tests/support/workstation.ts';

const ME = '/api/app/me';
const PEOPLE = '/api/app/people';
const email = 'reviewer@example.com';

const acceptPath = (path) => path.replace('/join/', '/api/app/invitations/');
const signIn = (url, body) => httpClient(url).post('/api/app/sign-in', body);
const signedIn = (url, answer) =>
  httpClient(url, { origin: url, cookie: answer.headers.getSetCookie()[0].split(';')[0] });

async function withReviewer() {
  const workstation = await testWorkstation();
  const { url, owner } = workstation;
  const { id, path } = (await owner.post(PEOPLE, { email: ' Reviewer@Example.com', role: 'reviewer' })).body;
  const joined = await httpClient(url).post(acceptPath(path), { name: 'Reviewer', password });
  return { ...workstation, id, path, joined, reviewer: signedIn(url, joined) };
}

test('an invitation works once, and gives a password, a role and a guarded cookie', async () => {
  const { url, path, joined, reviewer, data, addProject } = await withReviewer();
  await addProject('Hidden');
  expect(joined.headers.get('set-cookie')).toMatch(/; HttpOnly; SameSite=Lax$/);
  expect((await reviewer.get(ME)).body).toMatchObject({
    name: 'Reviewer',
    isOwner: false,
    projects: [{ name: 'Test', role: 'reviewer' }],
  });
  expect((await httpClient(url).post(acceptPath(path), { name: 'Again', password })).status).toBe(404);
  expect(await signInCookie(url + path.replace('join', 'sign-in'))).toBe('');
  expect((await signIn(url, { email: email.toUpperCase(), password })).status).toBe(204);
  for (const secret of [password, path.slice(6), reviewer.headers['cookie'].split('=')[1]]) {
    expect(filesHolding(data, secret)).toEqual([]);
  }
});

test('a short password or a taken name is refused, and leaves the invitation usable', async () => {
  const { url, owner } = await testWorkstation();
  const path = acceptPath((await owner.post(PEOPLE, { email, role: 'viewer' })).body.path);
  const stranger = httpClient(url);
  expect((await stranger.post(path, { name: 'Viewer', password: 'short' })).body.error).toMatch(/^password/);
  expect((await stranger.post(path, { name: 'owner', password })).status).toBe(409);
  expect((await stranger.post(path, { name: 'Viewer', password })).status).toBe(204);
});

test('wrong passwords are throttled, with the same answers for an address that has no account', async () => {
  const { url } = await withReviewer();
  for (const address of [email, 'nobody@example.com']) {
    const guesses = Array.from({ length: 7 }, () =>
      signIn(url, { email: address, password: 'a wrong guess' }),
    );
    const statuses = (await Promise.all(guesses)).map(({ status }) => status).sort((a, b) => a - b);
    expect(statuses).toEqual([401, 401, 401, 401, 401, 429, 429]);
  }
  expect((await signIn(url, { email, password })).headers.get('retry-after')).toMatch(/^\d+$/);
});

test("the owner's link works once, survives a preview, and `sign-in` prints another", async () => {
  const { url, data, signInUrl } = await testWorkstation();
  const link = await signInUrl();
  await fetch(link, { method: 'HEAD', redirect: 'manual' });
  expect(await signInCookie(link)).not.toBe('');
  expect(await signInCookie(link)).toBe('');
  const cookie = await signInCookie((await runAssay(['sign-in', '--data', data])).stdout.trim());
  expect((await httpClient(url, { cookie }).get(ME)).body.isOwner).toBe(true);
});

test('sign-ins and links expire', async () => {
  const { owner, platform, signInUrl } = await testWorkstation();
  const { store } = platform;
  const link = await signInUrl();
  await store.write((tx) =>
    ['links', 'sign_ins'].map((table) => tx.run(`UPDATE ${table} SET expires_at = ?`, Date.now())),
  );
  expect((await owner.get(ME)).status).toBe(401);
  expect(await signInCookie(link)).toBe('');
});

test('two data folders on one machine keep their own cookies', async () => {
  const pair = [await testWorkstation(), await testWorkstation()];
  const cookies = pair.map(({ owner }) => owner.headers['cookie']);
  expect(new Set(cookies.map((cookie) => cookie.split('=')[0])).size).toBe(2);
  for (const { url } of pair)
    expect((await httpClient(url, { cookie: cookies.join('; ') }).get(ME)).status).toBe(200);
});

test('a change made with a cookie must come from the app', async () => {
  const { url, owner } = await testWorkstation();
  const { cookie } = owner.headers as never;
  const forgeries = [
    {},
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
    { origin: url, 'sec-fetch-site': 'same-site' },
  ];
  for (const headers of forgeries) {
    expect(
      (await httpClient(url, { cookie, ...headers }).post('/api/app/projects', { name: 'Forged' })).status,
    ).toBe(403);
  }
  expect((await owner.get(ME)).body.projects).toHaveLength(1);
});

test.for([
  ['signed out everywhere', (owner, id) => owner.delete(`${PEOPLE}/${id}/sign-ins`), 401],
  ['removed', (owner, id) => owner.delete(`${PEOPLE}/${id}`), 401],
  ['taken out of the project', (owner, id) => owner.put(`${PEOPLE}/${id}/role`, { role: null }), 404],
] as const)('a person who is %s loses their event stream and their next request', async ([, act, status]) => {
  const workstation = await testWorkstation();
  const person = await addPerson(workstation, 'Reviewer');
  const stream = await fetch(`${workstation.url}/api/app/events`, { headers: person.headers });
  await act(workstation.owner, person.id);
  expect((await person.get('/api/v1/cases')).status).toBe(status);
  await expect(stream.text()).resolves.toMatch(/^retry/);
});

test('a new password needs the old one, and ends the other sign-ins', async () => {
  const { url, reviewer } = await withReviewer();
  const laptop = signedIn(url, await signIn(url, { email, password }));
  const change = (current) =>
    reviewer.put('/api/app/account/password', { current, password: `${password} 2` });
  expect((await change('not it')).status).toBe(400);
  expect((await change(password)).status).toBe(204);
  expect([(await reviewer.get(ME)).status, (await laptop.get(ME)).status]).toEqual([200, 401]);
  expect((await reviewer.patch('/api/app/account', { email: 'other@example.com' })).status).toBe(403);
});

test('a new password voids reset links and sign-in links that are unused', async () => {
  const { url, owner, reviewer, id, signInUrl } = await withReviewer();
  const reset = (await owner.post(`${PEOPLE}/${id}/invitation`)).body.path;
  await reviewer.put('/api/app/account/password', { current: password, password: `${password} 2` });
  expect((await httpClient(url).post(acceptPath(reset), { name: 'Other', password })).status).toBe(404);

  const link = await signInUrl();
  await owner.patch('/api/app/account', { email: 'owner@example.com' });
  await owner.put('/api/app/account/password', { password });
  expect(await signInCookie(link)).toBe('');
});

test('inviting someone again keeps their role and their first link', async () => {
  const { url, owner, addProject } = await testWorkstation();
  const other = await addProject('Other');
  const first = (await owner.post(PEOPLE, { email, role: 'admin' })).body;
  expect((await owner.post(PEOPLE, { email, role: 'viewer' })).body.role).toBe('admin');
  const second = (await other.owner.post(PEOPLE, { email, role: 'viewer' })).body;

  const joined = await httpClient(url).post(acceptPath(first.path), { name: 'Admin', password });
  expect((await signedIn(url, joined).get(ME)).body.projects).toMatchObject([
    { name: 'Test', role: 'admin' },
    { name: 'Other', role: 'viewer' },
  ]);
  expect((await httpClient(url).get(acceptPath(second.path))).status).toBe(404);
});

test('a form that began from an older name is refused', async () => {
  const { owner } = await testWorkstation();
  for (const [path, start] of [
    ['/api/app/project', { name: 'Test' }],
    ['/api/app/account', { name: 'Owner' }],
  ]) {
    const save = async (name) => (await owner.patch(path, { name, startedFrom: fingerprint(start) })).status;
    expect([await save('First'), await save('Second')]).toEqual([204, 409]);
  }
});

test('a removed person cannot sign in, and comes back under the same id if invited again', async () => {
  const { url, owner, id } = await withReviewer();
  await owner.delete(`${PEOPLE}/${id}`);
  expect((await signIn(url, { email, password })).status).toBe(401);
  expect((await owner.post(PEOPLE, { email, role: 'viewer' })).body).toEqual({
    id,
    path: expect.any(String),
    role: 'viewer',
  });
  expect((await signIn(url, { email, password })).status).toBe(401);
});

test("an admin manages the project's people, and learns nothing of anyone else", async () => {
  const workstation = await testWorkstation();
  const admin = await addPerson(workstation, 'Admin', 'admin');
  const viewer = await addPerson(workstation, 'Viewer', 'viewer');
  const outsider = await addPerson(
    { ...workstation, ...(await workstation.addProject('Other')) },
    'Outsider',
  );
  await workstation.owner.delete(`${PEOPLE}/${outsider.id}/sign-ins`);
  const promote = async (id) => (await admin.put(`${PEOPLE}/${id}/role`, { role: 'reviewer' })).status;
  expect([await promote(viewer.id), await promote(outsider.id), await promote(1)]).toEqual([204, 404, 409]);
  expect((await admin.get(PEOPLE)).body.people.map(({ name }) => name)).toEqual(['Owner', 'Admin', 'Viewer']);
  expect((await admin.get('/api/app/audit')).text).not.toContain('Outsider');
  expect((await workstation.owner.get('/api/app/audit')).text).toContain('Outsider');
});

test("the owner's name goes on their labels", async () => {
  const { owner, api } = await testWorkstation();
  await api.post('/api/v1/cases', textCase('a'));
  await owner.patch('/api/app/account', { name: 'Lead reviewer' });
  expect((await owner.post('/api/v1/cases/a/labels', { verdict: 'pass' })).body.reviewer).toBe(
    'Lead reviewer',
  );
});

test('project names are unique in any letter case, and the audit trail pages without gaps', async () => {
  const { owner } = await testWorkstation();
  await owner.post('/api/app/projects', { name: 'Second' });
  expect((await owner.patch('/api/app/project', { name: 'SECOND' })).status).toBe(409);
  for (let count = 1; count <= 60; count++) await owner.patch('/api/app/project', { name: `Name ${count}` });
  const first = (await owner.get('/api/app/audit')).body;
  const rest = (await owner.get(`/api/app/audit?before=${first.older}`)).body;
  expect(
    [...first.entries, ...rest.entries].filter(({ action }) => action.startsWith('Renamed')),
  ).toHaveLength(60);
  expect(rest.older).toBeNull();
});
