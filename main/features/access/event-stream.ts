import { isDeepStrictEqual } from 'node:util';
import { handle } from '#platform/http/route.ts';
import type { Schedule } from '#platform/jobs/job.ts';
import { perStore } from '#platform/store/per-store.ts';
import { type Changes, EVERY_TOPIC, followEvents } from '#shared/contracts/workstation/events.ts';
import { projectsOf } from './projects.ts';
import { findSignIn } from './sign-in/sign-ins.ts';

/** Keeps proxies from closing a quiet stream. */
const HEARTBEAT_MS = 25_000;

/** One stream carries all of a person's projects, so that a browser's windows can share it. */
export const eventStreamRoute = handle(followEvents, ({ platform, caller, request, reply }) => {
  const currentProjectIds = (): number[] => projectsOf(platform.store, caller.personId).map(({ id }) => id);
  const projectIds = currentProjectIds();
  const stream = reply.hijack().raw;
  stream.writeHead(200, {
    'content-type': 'text/event-stream',
    'cache-control': 'no-store',
    'x-accel-buffering': 'no',
  });
  stream.write('retry: 1000\n\n');

  const hasSameAccess = (): boolean =>
    findSignIn(platform, request) !== undefined && isDeepStrictEqual(currentProjectIds(), projectIds);

  // A page that has stopped reading, or whose access has changed, is cut off and must ask again.
  function send(text: string): void {
    if (stream.writableEnded) return;
    if (stream.writableNeedDrain) stream.destroy();
    else if (hasSameAccess()) stream.write(text);
    else stream.end();
  }

  const heartbeat = setInterval(() => send(':\n\n'), HEARTBEAT_MS).unref();
  stream.on('close', () => clearInterval(heartbeat));
  const subscriptions = [null, ...projectIds].map((projectId) =>
    platform.events.subscribe(projectId, (topics) => {
      send(`data: ${JSON.stringify({ projectId, topics } satisfies Changes)}\n\n`);
    }),
  );
  stream.on('close', () => subscriptions.forEach((unsubscribe) => unsubscribe()));
});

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
