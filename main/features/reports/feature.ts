import type { Feature } from '#platform/feature.ts';
import { reportJob } from './run/job.ts';
import { pageRoutes } from './page-routes.ts';
import { reportRoutes } from './routes.ts';

export const reports: Feature = {
  routes: [...reportRoutes, ...pageRoutes],
  jobs: [reportJob],
};
