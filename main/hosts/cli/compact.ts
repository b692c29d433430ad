import type { Command } from 'commander';
import { MB } from '#shared/units.ts';
import { requireData, withPlatform } from './with-platform.ts';

export function addCompactCommand(program: Command): void {
  program
    .command('compact')
    .description('rewrite the database with no trace of deleted rows; writes wait meanwhile')
    .action((_options: object, command: Command) => {
      requireData(command);
      return withPlatform(command, async (platform) => {
        const { compactNow } = await import('#features/maintenance/index.ts');
        const [before, after] = (await compactNow(platform)).map((bytes) => (bytes / MB).toFixed(1));
        console.log(`The database went from ${before} MB to ${after} MB`);
      });
    });
}
