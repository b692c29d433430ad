import type { Feature } from '#platform/feature.ts';
import { HOUR_MS } from '#shared/units.ts';
import { labelRoutes } from './label-routes.ts';
import { forgetOldOffers } from './offers.ts';
import { queueRoutes } from './queue-routes.ts';

export const review: Feature = {
  routes: [...labelRoutes, ...queueRoutes],
  schedules: [
    { name: 'forget old offers', everyMs: HOUR_MS, run: ({ store }) => store.write(forgetOldOffers) },
  ],
};
