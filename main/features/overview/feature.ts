import type { Feature } from '#platform/feature.ts';
import { handle } from '#platform/http/route.ts';
import { getOverview, locateLink } from '#shared/contracts/workstation/overview.ts';
import { projectsHolding } from './locate.ts';
import { overviewOf } from './progress.ts';

export const overview: Feature = {
  routes: [
    handle(getOverview, ({ platform, caller }) => overviewOf(platform.store, caller)),

    handle(locateLink, ({ platform, caller, query }) => ({
      projectIds: projectsHolding(platform.store, caller.personId, query),
    })),
  ],
};
