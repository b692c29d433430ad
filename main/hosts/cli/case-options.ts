import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import type { Platform } from '#platform/platform.ts';
import type { CaseFilter } from '#shared/contracts/cases/cases.ts';
import { found } from '#shared/errors.ts';

export async function requireProject({ store }: Platform, name: string): Promise<number> {
  const { findProjectId } = await import('#features/access/index.ts');
  return found(findProjectId(store, name), `The project "${name}"`);
}

export function addFilterOptions(command: Command): Command {
  return command
    .option('--rubric <slug>', 'only the cases of this rubric')
    .option('--label <verdict>', 'pass, fail or none')
    .option('--product <verdict>', "the product's verdict: pass, fail or none")
    .option('--regrade <verdict>', 'pass, fail or none')
    .option('--standing <standing>', 'unlabelled, changed, labelled, needs-second or disputed')
    .option('--disagree <pair>', 'label-product, label-regrade or product-regrade')
    .option('--search <words>', 'only the cases that hold these words')
    .option('--where <comparisons>', `such as 'model = "small" and score > 0.8'`)
    .option('--sort <field>', 'with - in front for descending');
}

export async function filterOf(command: Command): Promise<CaseFilter> {
  const { caseFilter } = await import('#shared/contracts/cases/cases.ts');
  const { validate } = await import('#shared/validate.ts');
  const options = command.opts<{ search?: string }>();
  return validate(caseFilter, { ...options, q: options.search });
}

/** A failure leaves no half-written file, and spares one that had the name. */
export async function saveAs(file: string, content: AsyncIterable<string | Buffer>): Promise<void> {
  const partial = `${file}.partial`;
  try {
    await pipeline(content, createWriteStream(partial));
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
}
