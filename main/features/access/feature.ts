import type { Feature } from '#platform/feature.ts';
import { accountRoutes } from './people/account-routes.ts';
import { auditRoutes } from './audit.ts';
import { eventStreamRoute, watchOtherWriters } from './event-stream.ts';
import { keyRoutes } from './keys/keys.ts';
import { openIdRoutes } from './openid/routes.ts';
import { projectRoutes } from './projects.ts';
import { keepCertificateCurrent, sharingRoutes } from './sharing/routes.ts';
import { signInRoutes } from './sign-in/sign-in-routes.ts';
import { teamRoutes } from './people/team-routes.ts';

export const access: Feature = {
  routes: [
    ...signInRoutes,
    ...accountRoutes,
    ...projectRoutes,
    ...keyRoutes,
    ...teamRoutes,
    ...auditRoutes,
    ...sharingRoutes,
    ...openIdRoutes,
    eventStreamRoute,
  ],
  schedules: [keepCertificateCurrent, watchOtherWriters],
};
