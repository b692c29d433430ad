import type { Command } from 'commander';
import { dataFolderPath, hasData } from '#platform/data-folder.ts';
import type { Platform } from '#platform/platform.ts';

export function dataFolderOf(command: Command): string {
  return dataFolderPath(command.optsWithGlobals<{ data?: string }>().data);
}

/** For commands that have nothing to do in a new folder, where a mistyped path should not make one. */
export function requireData(command: Command): void {
  const folder = dataFolderOf(command);
  if (!hasData(folder)) throw new Error(`There is no Assay data in ${folder}`);
}

/**
 * Opens the data folder for one command, beside any server that is running on it. Commands import
 * features inside their actions, so that `serve` does not load them all a second time.
 */
export async function withPlatform<Result>(
  command: Command,
  work: (platform: Platform) => Promise<Result>,
): Promise<Result> {
  const { openPlatform } = await import('#platform/platform.ts');
  const { MIGRATIONS } = await import('#schema/migrations/index.ts');
  const platform = openPlatform({ data: dataFolderOf(command) }, MIGRATIONS);
  try {
    return await work(platform);
  } finally {
    await platform.close();
  }
}
