import type { Command } from 'commander';
import { withPlatform } from './with-platform.ts';

interface KeyOptions {
  project: string;
  scope: string;
  name: string;
  rate?: string;
}

export function addKeyCommand(program: Command): void {
  program
    .command('key')
    .description('manage API keys')
    .command('create')
    .description('print a new key, creating the project if needed')
    .requiredOption('--project <name>', 'the project that the key reaches')
    .option('--scope <scopes>', 'log, chat or both with a comma; or benchmark', 'log')
    .option('--name <name>', 'what Settings calls the key', 'Command line')
    .option('--rate <number>', 'the most requests a second that the key may make')
    .action(createKey);
}

async function createKey(options: KeyOptions, command: Command): Promise<void> {
  const { displayName } = await import('#shared/contracts/values.ts');
  const { keyScopes, requestsPerSecond } = await import('#shared/contracts/access/keys.ts');
  const { validate } = await import('#shared/validate.ts');
  const { ensureProject, issueKey } = await import('#features/access/index.ts');

  const project = validate(displayName, options.project, '--project');
  const name = validate(displayName, options.name, '--name');
  const listed = options.scope
    .split(',')
    .map((scope) => validate(keyScopes.element, scope.trim().toLowerCase(), '--scope'));
  const scopes = validate(keyScopes, listed, '--scope');
  const limits =
    options.rate === undefined
      ? {}
      : { requestsPerSecond: validate(requestsPerSecond, Number(options.rate), '--rate') };

  const key = await withPlatform(command, (platform) =>
    platform.store.write((tx) => issueKey(tx, ensureProject(tx, project), name, scopes, limits)),
  );
  console.log(key);
}
