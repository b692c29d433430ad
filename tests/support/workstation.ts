import { onTestFinished } from 'vitest';
import { ensureProject, issueKey } from '#features/access/index.ts';
import { PROJECT_HEADER } from '#shared/contracts/route.ts';
import { startWorkstation } from '../../main/workstation.ts';
import { httpClient, keyClient, signInCookie, SUPPORT_RUBRIC } from './client.ts';
import { makeScratchFolder, removeFolder } from './files.ts';

export function scratchFolder() {
  const folder = makeScratchFolder();
  onTestFinished(() => removeFolder(folder));
  return folder;
}

/**
 * A real workstation in this process, closed when the test ends. It has one project with the rubric
 * `support`; `api` calls with that project's key, and `owner` as the signed-in owner. To restart,
 * `close()` it and start another with its `data`.
 */
export async function testWorkstation(options: Record<string, unknown> & { data?: string } = {}) {
  const data = options.data ?? scratchFolder();
  const workstation = await startWorkstation({ port: 0, ...options, data });
  onTestFinished(() => workstation.close());
  const { url, platform } = workstation;
  const cookie = await signInCookie(await workstation.signInUrl());

  async function addProject(name, scopes = ['log', 'chat']) {
    const projectId = await platform.store.write((tx) => ensureProject(tx, name));
    const key = await platform.store.write((tx) => issueKey(tx, projectId, 'Test key', scopes as never));
    const owner = httpClient(url, { cookie, origin: url, [PROJECT_HEADER]: String(projectId) });
    return { projectId, key, api: keyClient(url, key), owner };
  }

  const project = await addProject('Test');
  if ((await project.api.get('/api/v1/rubrics/support')).status === 404) {
    await project.api.post('/api/v1/rubrics/support/versions', SUPPORT_RUBRIC);
  }
  return { ...workstation, ...project, data, addProject };
}
