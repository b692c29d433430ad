import { type Changes, EVERY_TOPIC, followEvents } from '#shared/contracts/workstation/events.ts';
import { createValue, useValue } from '../value.ts';
import { refreshTopics } from './cache.ts';
import { urlOf } from './client.ts';
import { currentProjectId } from './project.ts';

// A browser allows six connections to a server, so one window holds the stream for all the others.
const SHARED = 'assay.events';
const RETRY_MS = 1000;

type News = Changes | 'opened' | 'ended' | 'away';

const isAway = createValue(false);

export function useServerAway(): boolean {
  return useValue(isAway);
}

function hear(news: News): void {
  isAway.set(news === 'away');
  if (news === 'opened') refreshTopics([EVERY_TOPIC]);
  // The stream does not say why it ended. The sign-in or a project may be gone.
  else if (news === 'ended' || news === 'away') refreshTopics(['projects']);
  else if (news.projectId === currentProjectId()) refreshTopics(news.topics);
}

/** Resolves when the stream ends, to whether it had opened. */
function readStream(tell: (news: News) => void, signal: AbortSignal): Promise<boolean> {
  const stream = new EventSource(urlOf(followEvents, { projectId: null }));
  let hasOpened = false;
  stream.addEventListener('open', () => {
    hasOpened = true;
    tell('opened');
  });
  stream.addEventListener('message', (event) => tell(JSON.parse(event.data as string) as Changes));
  return new Promise((resolve) => {
    const end = (): void => {
      stream.close();
      signal.removeEventListener('abort', end);
      resolve(hasOpened);
    };
    stream.addEventListener('error', end);
    signal.addEventListener('abort', end);
  });
}

async function holdStream(channel: BroadcastChannel, signal: AbortSignal): Promise<void> {
  const tell = (news: News): void => {
    if (signal.aborted) return;
    channel.postMessage(news);
    hear(news);
  };
  while (!signal.aborted) {
    const hadOpened = await readStream(tell, signal);
    tell(hadOpened ? 'ended' : 'away');
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** Listens to the window that holds the stream, and waits its turn to hold it. */
function join(signal: AbortSignal): void {
  const channel = new BroadcastChannel(SHARED);
  channel.addEventListener('message', (event) => hear(event.data as News));
  signal.addEventListener('abort', () => channel.close());
  hear('opened');
  const hold = (): Promise<void> => holdStream(channel, signal);
  // Only a page that came by plain HTTP from another machine has no locks.
  if (!isSecureContext) void hold();
  else navigator.locks.request(SHARED, { signal }, hold).catch(() => {});
}

/** Keeps the page's data fresh until the returned function is called. */
export function followChanges(): () => void {
  let listening = new AbortController();

  // A hidden window may be frozen, so it leaves the stream to the others.
  function listenWhileVisible(): void {
    listening.abort();
    listening = new AbortController();
    if (!document.hidden) join(listening.signal);
  }

  listenWhileVisible();
  document.addEventListener('visibilitychange', listenWhileVisible);
  return () => {
    document.removeEventListener('visibilitychange', listenWhileVisible);
    listening.abort();
    isAway.set(false);
  };
}
