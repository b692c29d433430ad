import { contract } from '../route.ts';

/** Sent when anything may have changed, such as after a write by the command line. */
export const EVERY_TOPIC = '*';

export const followEvents = contract({
  method: 'GET',
  path: '/api/app/events',
  summary: 'Server-sent events. Each holds a JSON array of the topics that changed',
  access: 'person',
});
