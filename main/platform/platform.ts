import type { Base } from './base.ts';
import { type DataFolder, openDataFolder } from './data-folder.ts';
import { Events } from './http/events.ts';
import { JobRunner } from './jobs/runner.ts';
import { createLog } from './log.ts';
import { MediaStore } from './media/index.ts';
import { ModelGateway } from './models/index.ts';
import { Net, type NetOptions } from './net/index.ts';
import { createSecrets } from './secrets.ts';
import { holdFolderOpen } from './store/folder-locks.ts';
import { openStore } from './store/open.ts';
import type { Migration } from './store/migrate.ts';
import type { Store, StoreServices } from './store/store.ts';

export interface PlatformOptions extends NetOptions {
  data: string;
  /** Whether this process has locked the folder as its server. */
  holdsFolder?: boolean;
}

/** Every service that a feature may use. Commands open one beside a running server. */
export interface Platform extends Base {
  jobs: JobRunner<Platform>;
  net: Net;
  models: ModelGateway;
  media: MediaStore;
  close(): Promise<void>;
}

export function openPlatform(options: PlatformOptions, migrations: readonly Migration[]): Platform {
  const folder = openDataFolder(options.data);
  using opening = new DisposableStack();
  opening.defer(holdFolderOpen(folder));
  return assemblePlatform(folder, options, opening, (services) =>
    openStore(folder, migrations, services, options.holdsFolder),
  );
}

/** Takes over what `opening` holds, and lets it go once the platform has closed. */
export function assemblePlatform(
  folder: DataFolder,
  options: NetOptions,
  opening: DisposableStack,
  open: (services: StoreServices) => Store,
): Platform {
  const log = createLog(folder.logs);
  const events = new Events();
  const store = open({ events, log });
  const base: Base = { folder, log, store, events, secrets: createSecrets(folder.secretKey) };
  const net = new Net(store, options);
  const platform: Platform = {
    ...base,
    jobs: new JobRunner(() => platform),
    net,
    models: new ModelGateway(base, net),
    media: new MediaStore(base, net),
    async close() {
      await platform.jobs.stop();
      await platform.media.fetcher.close();
      await net.close();
      await store.close().finally(() => held.dispose());
    },
  };
  const held = opening.move();
  return platform;
}
