import { parse } from 'node:path/posix';
import type { BenchmarkRecord, MarkedFile, Place, Severity } from '#shared/benchmarks/record.ts';
import { BENCHMARK_LIMITS } from '#shared/contracts/benchmarks/runs.ts';
import { type Commit, Repository } from './git.ts';
import { isProductCode, languageOf } from './languages.ts';

const MOST_CHANGED_FILES = 30;
const MOST_RELATED_FILES = 12;
const CHANGE_BYTES = 300_000;
const WHOLE_FILE = 1_000_000;

export interface BuildOptions {
  /** The fix commits. With none, they are found by `grep` in the current branch's messages. */
  commits: string[];
  grep: string;
  limit: number;
  severity: Severity;
  onSkip(fix: Commit, why: string): void;
}

/** Makes a record of each commit that a fix had to mend, found by blaming the lines that the fix changed. */
export async function recordsFromGit(folder: string, options: BuildOptions): Promise<BenchmarkRecord[]> {
  const repository = await new Repository(folder).root();
  const fixes = await (options.commits.length > 0
    ? repository.commits(['--no-walk'], options.commits)
    : repository.commits(['-i', '-E', `--grep=${options.grep}`], ['HEAD']));
  const records = new Map<string, BenchmarkRecord>();
  for (const fix of fixes) {
    if (records.size >= options.limit) break;
    const origin = await originOf(repository, fix);
    const record =
      origin && (records.get(origin.hash) ?? (await recordOf(repository, origin.hash, origin.places)));
    if (!origin) options.onSkip(fix, 'it changes no existing source code outside tests');
    else if (!record)
      options.onSkip(fix, `${origin.hash.slice(0, 10)}, which it mends, is too large or a merge`);
    else {
      const description = `${fix.subject}\n\n${fix.body}`.trim() || `Mended by ${fix.hash}`;
      record.bugs.push({ severity: options.severity, places: origin.places, description });
      records.set(origin.hash, record);
    }
  }
  return [...records.values()];
}

/** The commit that wrote most of the lines that a fix changed, and where they were then. */
async function originOf(
  repository: Repository,
  fix: Commit,
): Promise<{ hash: string; places: Place[] } | undefined> {
  const blamed = [];
  for (const path of (await repository.changedPaths(fix.hash, 'M')).filter(isProductCode)) {
    const patch = await repository.patch(fix.hash, path, 0);
    if (patch.includes('\n@@ -0,0 ') && (await repository.text(fix.parents[0]!, path)) === '') continue;
    // Where a fix only adds lines, the line above them takes the blame.
    const ranges = Array.from(
      patch.matchAll(/^@@ -(\d+)(?:,(\d+))? /gm),
      ([, start, count = 1]) => `${Math.max(1, Number(start))},+${Math.max(1, Number(count))}`,
    );
    if (ranges.length > 0) blamed.push(...(await repository.blame(fix.parents[0]!, path, ranges)));
  }
  const [lines] = [...Map.groupBy(blamed, (line) => line.hash).values()].sort((a, b) => b.length - a.length);
  if (!lines) return undefined;
  const places: Place[] = [];
  for (const { path, line } of lines) {
    const last = places.at(-1);
    if (last?.path === path && last.to === line - 1) last.to = line;
    else places.push({ path, from: line, to: line });
  }
  return { hash: lines[0]!.hash, places };
}

async function recordOf(
  repository: Repository,
  hash: string,
  places: Place[],
): Promise<BenchmarkRecord | undefined> {
  const paths = (await repository.changedPaths(hash)).filter(languageOf);
  if (paths.length > MOST_CHANGED_FILES || !places.every(({ path }) => paths.includes(path)))
    return undefined;
  const files: MarkedFile[] = [];
  for (const path of paths) {
    const lines = (await repository.patch(hash, path, WHOLE_FILE)).split('\n');
    const hunk = lines.findIndex((line) => line.startsWith('@@'));
    const marked = lines.slice(hunk + 1).filter((line) => /^[ +-]/.test(line));
    if (hunk >= 0) files.push({ path, text: marked.join('\n') });
  }
  if (bytesOf(files) > CHANGE_BYTES) return undefined;
  for (const path of await relatedPaths(repository, hash, files)) {
    const lines = (await repository.text(hash, path)).trimEnd().split('\n');
    const file = { path, text: lines.map((line) => ` ${line}`).join('\n') };
    if (bytesOf([...files, file]) < BENCHMARK_LIMITS.recordBytes / 2) files.push(file);
  }
  const [commit] = await repository.commits(['--no-walk'], [hash]);
  return {
    id: hash.slice(0, 12),
    title: commit?.subject || 'Untitled',
    language: languageOf(places[0]!.path)!,
    description: commit?.body ?? '',
    files,
    bugs: [],
  };
}

/** Files that the change names, then files that name a changed one. Nearer folders come first. */
async function relatedPaths(repository: Repository, hash: string, changed: MarkedFile[]): Promise<string[]> {
  const words = new Set(changed.flatMap(({ text }) => text.match(/[\w-]+/g) ?? []));
  const folders = new Set(changed.map(({ path }) => parse(path).dir));
  const named = (await repository.paths(hash)).filter((path) => words.has(parse(path).name));
  const naming = await repository.mentioning(
    hash,
    changed.map(({ path }) => parse(path).name),
  );
  const distance = (path: string): number => (folders.has(parse(path).dir) ? 0 : 1);
  return [...new Set([...named, ...naming])]
    .filter((path) => isProductCode(path) && !changed.some((file) => file.path === path))
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, MOST_RELATED_FILES);
}

function bytesOf(files: MarkedFile[]): number {
  return files.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
}
