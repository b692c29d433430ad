/** Topics are gathered for this long, so that a flood of writes costs a page a few requests. */
const GATHER_MS = 250;

export interface Events {
  /** Tells open pages that a topic changed. Null means any project. */
  publish: (projectId: number | null, topic: string) => void;
  /** Returns the function that ends the subscription. */
  subscribe(projectId: number | null, send: (topics: string[]) => void): () => void;
}

interface Subscriber {
  projectId: number | null;
  send(topics: string[]): void;
  pending: Set<string>;
  timer?: NodeJS.Timeout;
}

export function createEvents(): Events {
  const subscribers = new Set<Subscriber>();

  function publish(projectId: number | null, topic: string): void {
    for (const subscriber of subscribers) {
      if (projectId !== null && subscriber.projectId !== projectId) continue;
      subscriber.pending.add(topic);
      subscriber.timer ??= setTimeout(() => {
        subscriber.send([...subscriber.pending]);
        subscriber.pending.clear();
        subscriber.timer = undefined;
      }, GATHER_MS);
    }
  }

  return {
    publish,
    subscribe(projectId, send) {
      const subscriber: Subscriber = { projectId, send, pending: new Set() };
      subscribers.add(subscriber);
      return () => {
        clearTimeout(subscriber.timer);
        subscribers.delete(subscriber);
      };
    },
  };
}
