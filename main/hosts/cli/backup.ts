import { resolve } from 'node:path';
import type { Command } from 'commander';
import { readDataFolder } from './with-platform.ts';

export function addBackupCommand(program: Command): void {
  program
    .command('backup')
    .description('back up the database and the media, even while Assay runs, and print where')
    .argument('[folder]', 'the folder to put the backup in (default: backups, in the data folder)')
    .action(async (folder: string | undefined, _options: object, command: Command) => {
      using source = await readDataFolder(command);
      const { makeBackup } = await import('#features/maintenance/index.ts');
      const { path, missingMedia } = await makeBackup(source, 'manual', {
        into: folder ? resolve(folder) : undefined,
      });
      console.log(path);
      if (missingMedia > 0) {
        throw new Error(`The backup lacks ${missingMedia} media files. \`assay doctor\` names them.`);
      }
    });
}
