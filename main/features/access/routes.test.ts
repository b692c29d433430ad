import { expect, test } from 'vitest';
import { PAGE_SECRET_HEADER } from '#shared/contracts/access/page-secret.ts';
import { PROJECT_HEADER } from '#shared/contracts/route.ts';
import { httpClient, keyClient, signInAsBrowser, SUPPORT_RUBRIC, textCase } from '#tests/support/client.ts';
import { addPerson } from '#tests/support/people.ts';
import { ROUTE_TABLE } from '#tests/support/route-table.ts';
import { testWorkstation } from '#tests/support/workstation.ts';
import { issueKey } from './index.ts';

const RANKS = ['anyone', 'person', 'viewer', 'reviewer', 'admin', 'owner'];
const SECRET = 'confidential-wording';

const ROWS = ROUTE_TABLE.trim()
  .split('\n')
  .map((line) => line.split(/ +/))
  .map(([method, path, least, scope]) => ({ method, path, least, scope }))
  // Signing out comes last, since it ends the callers.
  .sort((a, b) => Number(a.path.endsWith('/sign-out')) - Number(b.path.endsWith('/sign-out')));

/** The status and, unless the answer is a stream, its text. */
async function knock(url, { headers }, method, path, body) {
  const response = await fetch(url + path, {
    method,
    redirect: 'manual',
    headers: method === 'GET' ? headers : { ...headers, 'content-type': 'application/json' },
    body: method === 'GET' ? undefined : body,
  });
  const isStream = response.headers.get('content-type')?.startsWith('text/event-stream');
  if (isStream) await response.body!.cancel();
  return { status: response.status, text: isStream ? '' : await response.text() };
}

function outcomeOf({ status, text }) {
  if (status === 404 && text.includes('The project was not found')) return 'hidden';
  return status === 401 || status === 403 || status === 500 ? status : 'admitted';
}

function forPerson(rank, { least }) {
  if (RANKS.indexOf(rank) >= RANKS.indexOf(least)) return 'admitted';
  if (rank === 'anyone') return 401;
  return rank === 'person' && least !== 'owner' ? 'hidden' : 403;
}

function forKey(held, { least, scope }) {
  if (least === 'anyone' || held === scope) return 'admitted';
  if (scope === 'benchmark') return 403;
  return held === 'benchmark' || held === 'unknown' ? 401 : 403;
}

test('the table lists every route that the server answers, and no other', async () => {
  const { server } = await testWorkstation();
  const names = (routes) => routes.map(({ method, path }) => `${method} ${path}`).sort();
  expect(names(ROWS)).toEqual(names(server.contracts));
});

test('every route admits just the callers that the table says', async () => {
  const workstation = await testWorkstation({ offline: true, lanHost: '127.0.0.1' });
  const { url, platform, projectId, owner } = workstation;
  const elsewhere = await workstation.addProject('Elsewhere');
  const outsider = await addPerson({ ...workstation, ...elsewhere }, 'Outsider', 'admin');
  const people = {
    anyone: httpClient(url),
    person: httpClient(url, { ...outsider.headers, [PROJECT_HEADER]: String(projectId) }),
    viewer: await addPerson(workstation, 'Viewer', 'viewer'),
    reviewer: await addPerson(workstation, 'Reviewer', 'reviewer'),
    admin: await addPerson(workstation, 'Admin', 'admin'),
    owner,
  };
  // The table is about roles. The owner's leave to run URL checks has its own tests.
  for (const { id } of (await owner.get('/api/app/url-checks/people')).body.people) {
    await owner.put(`/api/app/url-checks/people/${id}`, { isAllowed: true });
  }
  const keyWith = async (scope) =>
    keyClient(url, await platform.store.write((tx) => issueKey(tx, projectId, scope, [scope])));
  const keys = {
    log: await keyWith('log'),
    chat: await keyWith('chat'),
    benchmark: await keyWith('benchmark'),
    unknown: keyClient(url, `me_live_${'a'.repeat(32)}`),
  };

  const surprises: string[] = [];
  for (const row of ROWS) {
    const callers = [
      ...Object.entries(people).map(([rank, client]) => [rank, client, forPerson(rank, row)] as const),
      ...Object.entries(keys).map(([held, client]) => [`${held} key`, client, forKey(held, row)] as const),
    ];
    for (const [name, client, expected] of callers) {
      // Nothing has this id and the body is not JSON, so an admitted call changes little.
      const outcome = outcomeOf(
        await knock(url, client, row.method, row.path.replace(/:\w+/g, '999999'), '{'),
      );
      if (outcome !== expected)
        surprises.push(`${row.method} ${row.path} as ${name}: ${outcome}, not ${expected}`);
    }
  }
  expect(surprises).toEqual([]);
});

test("a browser's cookie, which every port of the host is sent, opens no route without its page's secret", async () => {
  const { url, projectId, signInUrl, owner } = await testWorkstation({ offline: true });
  const account = { email: 'owner@example.com', password: 'a long test password' };
  const app = { origin: url, 'sec-fetch-site': 'same-origin', [PROJECT_HEADER]: String(projectId) };
  await owner.patch('/api/app/account', { email: account.email });
  await owner.put('/api/app/account/password', { password: account.password });
  const { headers } = await httpClient(url, app).post('/api/app/sign-in', account);
  const byPassword = {
    cookie: headers.getSetCookie()[0].split(';')[0],
    [PAGE_SECRET_HEADER]: headers.get(PAGE_SECRET_HEADER),
  };
  const byLink = await signInAsBrowser(await signInUrl());

  const admitted: string[] = [];
  for (const halves of [
    { cookie: byLink.cookie },
    { cookie: byPassword.cookie },
    { [PAGE_SECRET_HEADER]: byLink[PAGE_SECRET_HEADER] },
    { ...byLink, cookie: byPassword.cookie },
  ]) {
    for (const { method, path } of ROWS.filter(({ least }) => least !== 'anyone')) {
      const { status } = await knock(
        url,
        { headers: { ...app, ...halves } },
        method,
        path.replace(/:\w+/g, '1'),
        '{}',
      );
      if (status !== 401) admitted.push(`${method} ${path}`);
    }
  }
  expect(admitted).toEqual([]);
  for (const whole of [byLink, byPassword]) {
    expect((await httpClient(url, whole).get('/api/app/me')).body.isOwner).toBe(true);
  }
});

test("no route shows or changes a project for another project's key or admin", async () => {
  const workstation = await testWorkstation({ offline: true });
  const { url, api, owner, projectId } = workstation;
  await owner.patch('/api/app/project', { name: SECRET });
  await api.post('/api/v1/rubrics/private/versions', { ...SUPPORT_RUBRIC, instructions: SECRET });
  await api.post('/api/v1/cases', textCase('private', SECRET, { rubric: 'private' }));
  await api.post('/api/v1/cases/private/labels', { verdict: 'fail', reason: SECRET, uid: 'private' });
  const report = (await api.post('/api/v1/rubrics/private/reports', {})).body;
  const before = (await api.get('/api/v1/cases/private')).body;

  const elsewhere = await workstation.addProject('Elsewhere');
  const intruders = [
    httpClient(url, { ...elsewhere.api.headers, [PROJECT_HEADER]: String(projectId) }),
    await addPerson({ ...workstation, ...elsewhere }, 'Outsider', 'admin'),
  ];
  const body = JSON.stringify({
    verdict: 'pass',
    externalIds: ['private'],
    rubric: 'private',
    rubricVersion: 1,
  });
  const leaks: string[] = [];
  for (const { method, path } of ROWS) {
    const filled = path
      .replace(/:(slug|externalId|uid)/g, 'private')
      .replace(/(?<=(reports|comparisons)\/.*):\w+/g, report.id)
      .replace(/:\w+/g, '1');
    for (const client of intruders) {
      const { status, text } = await knock(url, client, method, `${filled}?project=${projectId}`, body);
      if (status === 500 || text.includes(SECRET)) leaks.push(`${method} ${path}: ${status}`);
    }
  }
  expect(leaks).toEqual([]);
  expect((await api.get('/api/v1/cases/private')).body).toEqual(before);
});
