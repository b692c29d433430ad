import { contract } from '../route.ts';

/** Sent when anything may have changed, such as after a write by the command line. */
export const EVERY_TOPIC = '*';

/** What changed, for the pages that have this project open, or none. */
export interface Changes {
  projectId: number | null;
  topics: string[];
}

export const followEvents = contract({
  method: 'GET',
  path: '/api/app/events',
  summary: 'Server-sent events. Each holds the topics that changed in one of your projects',
  access: 'person',
});
