import { signInPath } from '#features/access/sign-in/links.ts';
import { ensurePerson, setDetail, setRole } from '#features/access/people/people.ts';
import { PROJECT_HEADER } from '#shared/contracts/route.ts';
import { httpClient, signInCookie } from './client.ts';

const emailOf = (name) => `${name.toLowerCase().replace(/\W+/g, '.')}@example.com`;

/** Adds a signed-in person to a `testWorkstation`'s project. Returns their client, with `id` and `name`. */
export async function addPerson({ url, platform, projectId }, name, role = 'reviewer') {
  const { store } = platform;
  const { id, path } = await store.write((tx) => {
    const person = ensurePerson(tx, emailOf(name));
    setDetail(tx, person.id, 'name', name);
    setRole(tx, projectId, person.id, role as never);
    tx.run('UPDATE people SET joined_at = ? WHERE id = ?', Date.now(), person.id);
    return { id: person.id, path: signInPath(tx, person.id) };
  });
  const cookie = await signInCookie(url + path);
  return { id, name, ...httpClient(url, { cookie, origin: url, [PROJECT_HEADER]: String(projectId) }) };
}

export const TEST_PASSWORD = 'a long test password';

/**
 * In a browser test: the owner's page invites someone to the first project, and `theirPage`, in
 * another context, joins at `theirUrl`.
 */
export async function joinInBrowser(ownerPage, url, theirPage, name, role = 'reviewer', theirUrl = url) {
  const { projects } = await (await ownerPage.request.get(`${url}/api/app/me`)).json();
  const invited = await ownerPage.request.post(`${url}/api/app/people`, {
    headers: { [PROJECT_HEADER]: String(projects[0].id) },
    data: { email: emailOf(name), role },
  });
  const token = (await invited.json()).path.split('/').at(-1);
  await theirPage.request.post(`${theirUrl}/api/app/invitations/${token}`, {
    data: { name, password: TEST_PASSWORD },
    failOnStatusCode: true,
  });
}
