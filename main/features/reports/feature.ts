import type { Feature } from '#platform/feature.ts';
import { reportJob } from './run/job.ts';
import { pageRoutes } from './page-routes.ts';
import { reportRoutes } from './routes.ts';
import { countNewVerdicts } from './insights/verdict-history.ts';

export const reports: Feature = {
  routes: [...reportRoutes, ...pageRoutes],
  jobs: [reportJob],
  schedules: [{ name: 'count verdicts', everyMs: 1000, run: countNewVerdicts }],
};
