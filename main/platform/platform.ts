import { type DataFolder, openDataFolder } from './data-folder.ts';
import { createEvents, type Events } from './http/events.ts';
import { JobRunner } from './jobs/runner.ts';
import { createLog, type Log } from './log.ts';
import { createMediaStore, type MediaStore } from './media/index.ts';
import { createModelGateway, type ModelGateway } from './models/index.ts';
import { createNet, type Net, type NetOptions } from './net/index.ts';
import { createSecrets, type Secrets } from './secrets.ts';
import { openStore } from './store/open.ts';
import type { Store } from './store/store.ts';
import type { Migration } from './store/migrate.ts';

export interface PlatformOptions extends NetOptions {
  data: string;
  /** Whether this process has locked the folder as its server. */
  holdsFolder?: boolean;
}

/** What the network, model and media services are built on. */
export interface Base {
  folder: DataFolder;
  log: Log;
  store: Store;
  secrets: Secrets;
  events: Events;
  jobs: JobRunner;
}

/** Every service that a feature may use. Commands open one beside a running server. */
export interface Platform extends Base {
  net: Net;
  models: ModelGateway;
  media: MediaStore;
  close(): Promise<void>;
}

export function openPlatform(options: PlatformOptions, migrations: readonly Migration[]): Platform {
  const folder = openDataFolder(options.data);
  const log = createLog(folder.logs);
  const events = createEvents();
  const store = openStore(folder, migrations, { events, log }, options.holdsFolder);
  const jobs = new JobRunner(() => platform);
  const base: Base = { folder, log, store, events, jobs, secrets: createSecrets(folder.secretKey) };
  const net = createNet(base, options);
  const platform: Platform = {
    ...base,
    net,
    models: createModelGateway(base, net),
    media: createMediaStore(base, net),
    async close() {
      await jobs.stop();
      await platform.media.close();
      await net.close();
      await store.close();
    },
  };
  return platform;
}
