import { type Query, QueryClient } from '@tanstack/react-query';
import { EVERY_TOPIC } from '#shared/contracts/workstation/events.ts';
import { ApiError } from './client.ts';

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server is on this machine or the LAN, so the browser's idea of being offline is no guide.
    queries: {
      networkMode: 'always',
      refetchOnWindowFocus: false,
      retry: (failures, error) => failures < 1 && error instanceof ApiError && error.status === 0,
    },
    mutations: { networkMode: 'always' },
  },
});

const cache = queryClient.getQueryCache();

/** Queries whose data changed while they were being asked. Cancelling them would starve a busy page. */
const overtaken = new WeakSet<Query>();

function refresh(query: Query): void {
  if (query.state.fetchStatus !== 'idle') overtaken.add(query);
  else if (query.isActive()) void queryClient.invalidateQueries({ predicate: (each) => each === query });
  // The client's own way searches the whole cache, which holds a query for each case just seen.
  else query.invalidate();
}

cache.subscribe(({ query }) => {
  if (query.state.fetchStatus === 'idle' && overtaken.delete(query)) queueMicrotask(() => refresh(query));
});

/** Asks again for everything that follows one of these topics, and for whatever could not be loaded. */
export function refreshTopics(changed: readonly string[]): void {
  for (const query of cache.getAll()) {
    const topics = (query.meta?.topics ?? []) as readonly string[];
    const isStale = changed.includes(EVERY_TOPIC)
      ? topics.length > 0 || query.state.status === 'error'
      : topics.some((topic) => changed.includes(topic));
    if (isStale) refresh(query);
  }
}
