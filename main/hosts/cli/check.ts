import { writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import type { RunView } from '#shared/contracts/url-checks/url-checks.ts';
import { withPlatform } from './with-platform.ts';

interface CheckOptions {
  criterion: string[];
  timeout?: number;
  screenshot?: string;
  json?: boolean;
}

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description('open a page in a browser and judge it; fails unless every criterion passes')
    .argument('<url>', 'the page')
    .requiredOption('--criterion <text...>', 'what the page must show, in plain English')
    .option('--timeout <seconds>', 'how long the page may take (default: 30)', Number)
    .option('--screenshot <file>', 'save the screenshot here, as JPEG')
    .option('--json', 'print the whole run as JSON')
    .action(check);
}

async function check(url: string, options: CheckOptions, command: Command): Promise<void> {
  const { validate } = await import('#shared/validate.ts');
  const { checkInput, webUrl } = await import('#shared/contracts/url-checks/url-checks.ts');
  const { checkOnce } = await import('#features/url-checks/index.ts');
  const input = validate(checkInput, {
    page: validate(webUrl, url, 'url'),
    criteria: options.criterion,
    timeoutSeconds: options.timeout,
  });
  const interrupted = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => interrupted.abort());

  const { run, screenshot } = await withPlatform(command, (platform) =>
    checkOnce(platform, input, interrupted.signal),
  );
  if (options.screenshot && screenshot) await writeFile(options.screenshot, screenshot);
  if (options.json) console.log(JSON.stringify(run));
  else if (run.model) console.log(describe(run));
  if (run.outcome !== 'pass')
    throw new Error(
      printable(
        run.problem ?? (run.outcome === 'fail' ? `${run.url} failed its check` : 'The check was cancelled'),
      ),
    );
}

function describe({ rulings, remarks, capture }: RunView): string {
  const lines = rulings.flatMap(({ verdict, criterion, note }) => [
    `${verdict ?? '?   '}  ${criterion}`,
    ...(note ? [`      ${note}`] : []),
  ]);
  return [...lines, ...remarks, ...(capture?.notes ?? [])].map(printable).join('\n');
}

/** The page wrote some of this text, and must not be able to drive the terminal. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}
