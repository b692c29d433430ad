import { queryOptions } from '@tanstack/react-query';
import { getKeymap } from '#shared/contracts/workstation/keymap.ts';
import { call } from '../api/client.ts';
import { ownKeys } from './registry.ts';

/** Fetches this person's keys, and puts them to use. */
export const ownKeysQuery = queryOptions({
  queryKey: ['keymap'],
  meta: { topics: getKeymap.topics },
  staleTime: Infinity,
  async queryFn() {
    const { keys } = await call(getKeymap, { projectId: null });
    ownKeys.set(keys);
    return keys;
  },
});
