import type { FastifyRequest } from 'fastify';
import { EVERY_TOPIC, followEvents } from '#shared/contracts/workstation/events.ts';
import type { Schedule } from '../jobs/job.ts';
import { perStore } from '../store/per-store.ts';
import { handle } from './route.ts';

/** Keeps proxies from closing a quiet stream. */
const HEARTBEAT_MS = 25_000;

export const eventRoutes = [
  handle(followEvents, ({ platform, caller, request, reply }) => {
    const stream = reply.hijack().raw;
    stream.writeHead(200, {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store',
      'x-accel-buffering': 'no',
    });
    stream.write('retry: 1000\n\n');

    // A page that may no longer listen, or has stopped reading, is cut off and must ask again.
    const send = (text: string): void => {
      if (stream.writableEnded) return;
      if (stream.writableNeedDrain) stream.destroy();
      else if (isStillAdmitted(request, caller.projectId)) stream.write(text);
      else stream.end(`data: ${JSON.stringify([EVERY_TOPIC])}\n\n`);
    };
    const heartbeat = setInterval(() => send(':\n\n'), HEARTBEAT_MS).unref();
    const unsubscribe = platform.events.subscribe(caller.projectId, (topics) =>
      send(`data: ${JSON.stringify(topics)}\n\n`),
    );
    stream.on('close', () => {
      clearInterval(heartbeat);
      unsubscribe();
    });
  }),
];

function isStillAdmitted(request: FastifyRequest, projectId: number | null): boolean {
  try {
    return request.server.authenticate(request, followEvents)?.projectId === projectId;
  } catch {
    return false;
  }
}

const lastSeen = perStore<{ version?: number }>(() => ({}));

/** Commands write to the database from their own process, where no page is listening. */
export const watchOtherWriters: Schedule = {
  name: 'watch other writers',
  everyMs: 1000,
  run({ store, events }) {
    const version = store.foreignWrites();
    const seen = lastSeen(store);
    if (version !== seen.version) events.publish(null, EVERY_TOPIC);
    seen.version = version;
  },
};
