import type { Feature } from '#platform/feature.ts';
import { handle } from '#platform/http/route.ts';
import { loadSample } from '#shared/contracts/workstation/sample.ts';
import { createSample } from './create.ts';

export const sample: Feature = {
  routes: [handle(loadSample, async ({ platform }) => ({ projectId: await createSample(platform) }))],
};
