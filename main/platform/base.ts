import type { DataFolder } from './data-folder.ts';
import type { Events } from './http/events.ts';
import type { Log } from './log.ts';
import type { Secrets } from './secrets.ts';
import type { Store } from './store/store.ts';

/** What the job, network, model and media services are built on. */
export interface Base {
  folder: DataFolder;
  log: Log;
  store: Store;
  secrets: Secrets;
  events: Events;
}
