import { handle } from '#platform/http/route.ts';
import { clearCache } from '#shared/contracts/workstation/maintenance.ts';

/** Media is cached for a year, which must not outlast its deletion. */
export const clearCacheRoute = handle(clearCache, ({ reply }) => {
  reply.header('clear-site-data', '"cache"');
});
