import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Refusal } from '#shared/errors.ts';

const OUTPUT_BYTES = 256 * 1024 * 1024;
/** A repository's own settings could name programs to run, or change the output. */
const PLAIN_DIFF = ['--no-ext-diff', '--no-textconv', '--no-color', '--no-renames'];

export interface Commit {
  hash: string;
  parents: string[];
  subject: string;
  body: string;
}

/** Reads a local repository. Arguments go to git as they are, never through a shell. */
export class Repository {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Newest first, without merges. */
  async commits(options: string[], revisions: string[]): Promise<Commit[]> {
    const format = ['-z', '--no-merges', '--no-show-signature', '--format=%H%n%P%n%s%n%b'];
    const log = await this.#run('log', ...format, ...options, '--end-of-options', ...revisions, '--');
    return entries(log).map((entry) => {
      const [hash = '', parents = '', subject = '', ...body] = entry.split('\n');
      return { hash, parents: parents.split(' ').filter(Boolean), subject, body: body.join('\n').trim() };
    });
  }

  /** `kinds` are letters of git's --diff-filter. */
  async changedPaths(commit: string, kinds = 'AMD'): Promise<string[]> {
    return entries(await this.#diff('--name-only', '-z', `--diff-filter=${kinds}`, commit));
  }

  patch(commit: string, path: string, contextLines: number): Promise<string> {
    return this.#diff('-p', `-U${contextLines}`, commit, '--', path);
  }

  async paths(commit: string): Promise<string[]> {
    return entries(await this.#run('ls-tree', '-r', '-z', '--name-only', commit));
  }

  text(commit: string, path: string): Promise<string> {
    return this.#run('cat-file', 'blob', `${commit}:${path}`);
  }

  /** The files that hold any of these words. */
  async mentioning(commit: string, words: string[]): Promise<string[]> {
    const patterns = words.flatMap((word) => ['-e', word]);
    const options = ['-l', '-z', '-I', '-F', '-w', '--no-color'];
    const listed = await this.#run('grep', ...options, ...patterns, commit, '--');
    return entries(listed).map((entry) => entry.slice(commit.length + 1));
  }

  /** Where each of these lines was last changed, with its path and number in that commit. */
  async blame(
    commit: string,
    path: string,
    ranges: string[],
  ): Promise<{ hash: string; path: string; line: number }[]> {
    const options = ['--line-porcelain', '-w', '--no-textconv', ...ranges.map((range) => `-L${range}`)];
    const report = await this.#run('blame', ...options, commit, '--', path);
    return Array.from(report.matchAll(/^([0-9a-f]{40,}) (\d+) \d+.*?^filename ([^\n]+)/gms), (match) => ({
      hash: match[1]!,
      line: Number(match[2]),
      path: match[3]!,
    }));
  }

  async root(): Promise<Repository> {
    return new Repository((await this.#run('rev-parse', '--show-toplevel')).trimEnd());
  }

  #diff(...args: string[]): Promise<string> {
    return this.#run('diff-tree', '-r', '--root', '--no-commit-id', ...PLAIN_DIFF, ...args);
  }

  async #run(...args: string[]): Promise<string> {
    const settings = ['--literal-pathspecs', '-c', 'core.quotePath=false', '-c', 'core.fsmonitor=false'];
    try {
      const done = await promisify(execFile)('git', ['-C', this.#folder, ...settings, ...args], {
        maxBuffer: OUTPUT_BYTES,
      });
      return done.stdout;
    } catch (error) {
      const { code, stderr } = error as { code: unknown; stderr: string };
      // How git grep says that nothing matched.
      if (code === 1 && args[0] === 'grep') return '';
      throw new Refusal(
        400,
        code === 'ENOENT' ? 'git is not installed' : `git ${args[0]} failed: ${stderr.trim()}`,
      );
    }
  }
}

function entries(listing: string): string[] {
  return listing.split('\0').filter(Boolean);
}
