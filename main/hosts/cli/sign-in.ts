import type { Command } from 'commander';
import { requireData, withPlatform } from './with-platform.ts';

export function addSignInCommand(program: Command): void {
  program
    .command('sign-in')
    .description('print a new single-use link that signs the owner in to the running server')
    .action(async (_options: object, command: Command) => {
      const { isServed, serverUrl } = await import('#platform/store/folder-locks.ts');
      const { ownerSignInPath } = await import('#features/access/index.ts');
      if (!isServed(requireData(command))) {
        throw new Error(
          'Assay is not running on this data folder. `assay serve` starts it, and prints a link.',
        );
      }
      await withPlatform(command, async (platform) => {
        console.log(serverUrl.read(platform.store) + (await ownerSignInPath(platform)));
      });
    });
}
