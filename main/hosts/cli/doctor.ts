import type { Command } from 'commander';
import { readDataFolder } from './with-platform.ts';

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('check the database and the media, changing nothing')
    .action(async (_options: object, command: Command) => {
      using source = await readDataFolder(command);
      const { examine } = await import('#features/maintenance/index.ts');
      const failed: string[] = [];
      for await (const { check, summary, problems } of examine(source)) {
        const isWell = problems.length === 0;
        console.log(`${check.padEnd(12)}${isWell ? `ok      ${summary}` : 'FAILED'}`);
        for (const problem of problems) console.log(`  ${problem}`);
        if (!isWell) failed.push(check.toLowerCase());
      }
      if (failed.length > 0) throw new Error(`These checks failed: ${failed.join(', ')}`);
    });
}
