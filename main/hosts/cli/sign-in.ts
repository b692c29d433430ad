import type { Command } from 'commander';
import { requireData, withPlatform } from './with-platform.ts';

export function addSignInCommand(program: Command): void {
  program
    .command('sign-in')
    .description('print a new single-use link that signs the owner in to the running server')
    .action((_options: object, command: Command) => {
      requireData(command);
      return withPlatform(command, async (platform) => {
        const { runningServerUrl } = await import('#platform/store/folder-locks.ts');
        const { ownerSignInPath } = await import('#features/access/index.ts');
        const url = runningServerUrl(platform.folder, platform.store);
        if (!url)
          throw new Error(
            'Assay is not running on this data folder. `assay serve` starts it, and prints a link.',
          );
        console.log(url + (await ownerSignInPath(platform)));
      });
    });
}
