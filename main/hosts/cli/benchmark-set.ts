import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import type { Command } from 'commander';
import type { BenchmarkRecord } from '#shared/benchmarks/record.ts';
import { counted } from '#shared/statistics/format.ts';
import { withPlatform } from './with-platform.ts';

interface BuildOptions {
  out: string;
  grep: string;
  limit: string;
  severity: string;
}

export function addBenchmarkSetCommand(program: Command): void {
  const sets = program
    .command('benchmark-set')
    .description('make and load sets for the code-review benchmark');
  sets
    .command('check [folder]')
    .description("check a folder of records, or the built-in set, and print the set's hash")
    .action(check);
  sets
    .command('build <repository> [fixes...]')
    .description('write a record for each commit that a fix commit had to mend')
    .requiredOption('--out <folder>', 'a new or empty folder for the records')
    .option('--grep <pattern>', 'finds the fix commits by message, if none are named', '^(bug ?|hot)?fix')
    .option('--limit <number>', 'the most records to write', '50')
    .option('--severity <severity>', 'what each bug starts with: critical, high, medium or low', 'medium')
    .action(build);
  sets
    .command('load <folder>')
    .description('load a folder of records into a project, creating the project if needed')
    .requiredOption('--project <name>', 'the project whose runs may use it')
    .option('--name <name>', "what runs call it (default: the folder's name)")
    .action(load);
}

function summary(records: BenchmarkRecord[]): string {
  const tally = (names: string[]): string =>
    Array.from(Map.groupBy(names.toSorted(), String), ([name, all]) => `${all.length} ${name}`).join(', ');
  const bugs = records.flatMap((record) => record.bugs);
  return [
    `${counted(records.length, 'record')}: ${tally(records.map((record) => record.language))}`,
    `${counted(bugs.length, 'bug')}: ${tally(bugs.map((bug) => bug.severity))}`,
    `${counted(records.filter((record) => record.bugs.length === 0).length, 'record')} with no bug`,
  ].join('\n');
}

async function check(folder: string | undefined): Promise<void> {
  const { BUILT_IN_FOLDER, readFolder } = await import('#features/benchmarks/index.ts');
  const { records, hash } = await readFolder(folder ?? BUILT_IN_FOLDER);
  console.log(`${summary(records.map(({ record }) => record))}\nSHA-256 ${hash}`);
}

async function build(repository: string, commits: string[], options: BuildOptions): Promise<void> {
  const z = await import('zod');
  const { severity } = await import('#shared/benchmarks/record.ts');
  const { BENCHMARK_LIMITS } = await import('#shared/contracts/benchmarks/runs.ts');
  const { validate } = await import('#shared/validate.ts');
  const { printRecord, recordsFromGit } = await import('#features/benchmarks/index.ts');

  const { out, grep } = options;
  if ((await readdir(out).catch(() => [])).length > 0)
    throw new Error(`${out} is not empty. Choose a new folder.`);
  const records = await recordsFromGit(repository, {
    commits,
    grep,
    limit: validate(z.int().min(1).max(BENCHMARK_LIMITS.records), Number(options.limit), '--limit'),
    severity: validate(severity, options.severity.toLowerCase(), '--severity'),
    onSkip: (fix, why) => console.error(`Skipped ${fix.hash.slice(0, 10)}, since ${why}`),
  });
  if (records.length === 0) throw new Error('No fix commit gave a record. Name some, or change --grep.');
  await mkdir(out, { recursive: true });
  for (const record of records) await writeFile(join(out, `${record.id}.txt`), printRecord(record));
  console.log(`${summary(records)}\nRead each bug in ${out} and set its severity, before you load the set.`);
}

async function load(
  folder: string,
  options: { project: string; name?: string },
  command: Command,
): Promise<void> {
  const { displayName } = await import('#shared/contracts/values.ts');
  const { validate } = await import('#shared/validate.ts');
  const { ensureProject } = await import('#features/access/index.ts');
  const { loadSet, readFolder } = await import('#features/benchmarks/index.ts');

  const project = validate(displayName, options.project, '--project');
  const name = validate(displayName, options.name ?? basename(resolve(folder)), '--name');
  const set = await readFolder(folder);
  const { records, bugs } = await withPlatform(command, async (platform) =>
    loadSet(platform, await platform.store.write((tx) => ensureProject(tx, project)), name, set),
  );
  console.log(`Loaded ${name}, with ${counted(records, 'record')} and ${counted(bugs, 'bug')}`);
}
