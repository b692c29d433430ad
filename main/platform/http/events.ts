/** Topics are gathered for this long, so that a flood of writes costs a page a few requests. */
const GATHER_MS = 250;

interface Subscriber {
  projectId: number | null;
  send(topics: string[]): void;
  pending: Set<string>;
  timer?: NodeJS.Timeout;
}

export class Events {
  readonly #subscribers = new Set<Subscriber>();

  /** Tells open pages that a topic changed. Null means any project. */
  readonly publish = (projectId: number | null, topic: string): void => {
    for (const subscriber of this.#subscribers) {
      if (projectId !== null && subscriber.projectId !== projectId) continue;
      subscriber.pending.add(topic);
      subscriber.timer ??= setTimeout(() => {
        subscriber.send([...subscriber.pending]);
        subscriber.pending.clear();
        subscriber.timer = undefined;
      }, GATHER_MS);
    }
  };

  /** Returns the function that ends the subscription. */
  subscribe(projectId: number | null, send: Subscriber['send']): () => void {
    const subscriber: Subscriber = { projectId, send, pending: new Set() };
    this.#subscribers.add(subscriber);
    return () => {
      clearTimeout(subscriber.timer);
      this.#subscribers.delete(subscriber);
    };
  }
}
