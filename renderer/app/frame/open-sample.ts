import { loadSample } from '#shared/contracts/workstation/sample.ts';
import { call } from '../api/client.ts';
import { switchProject } from '../session.ts';

export async function openSample(): Promise<void> {
  const { projectId } = await call(loadSample);
  await switchProject(projectId);
}
