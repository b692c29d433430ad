import { resolve } from 'node:path';
import { createInterface } from 'node:readline/promises';
import type { Command } from 'commander';
import { dataFolderOf } from './with-platform.ts';

interface Options {
  skipMissingMedia?: boolean;
  yes?: boolean;
}

export function addRestoreCommand(program: Command): void {
  program
    .command('restore')
    .description('go back to a backup, keeping what is there now as another')
    .argument('<backup>', "the backup's folder")
    .option('--skip-missing-media', 'go on even if some of its media files are missing or damaged')
    .option('-y, --yes', 'at a terminal, do not ask first')
    .action(async (backup: string, options: Options, command: Command) => {
      const { restoreBackup } = await import('#features/maintenance/index.ts');
      const data = dataFolderOf(command);
      const { beforeRestore, missingMedia } = await restoreBackup(data, resolve(backup), {
        mayLackMedia: options.skipMissingMedia,
        async announce(effects) {
          console.error(effects.join('\n'));
          if (!options.yes && process.stdin.isTTY && process.stderr.isTTY) await askToGoOn();
        },
      });
      console.log(`Restored into ${data}${missingMedia > 0 ? `, without ${missingMedia} media files` : ''}`);
      if (beforeRestore) console.log(`What was there before is in ${beforeRestore}`);
    });
}

async function askToGoOn(): Promise<void> {
  using terminal = createInterface(process.stdin, process.stderr);
  const answer = await terminal.question('Restore it? [y/N] ');
  if (!/^y(es)?$/i.test(answer.trim())) throw new Error('Nothing was restored');
}
