import { execFileSync } from 'node:child_process';

export const FRAME_MS = 1000 / 60;

export interface Figure {
  name: string;
  unit: string;
  assay: number;
  /** The same job done by the floor, or by another baseline, in this run. */
  baseline?: number;
  /** Bounds on assay ÷ baseline, or on Assay's own figure where there is no baseline. */
  atMost?: number;
  atLeast?: number;
  /** A figure this small meets its target, whatever its ratio. */
  orWithin?: number;
}

export function percentile(samples: number[], share: number) {
  return samples.toSorted((a, b) => a - b)[Math.min(samples.length - 1, Math.floor(samples.length * share))];
}

export const median = (samples: number[]) => percentile(samples, 0.5);

export async function elapsed(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Milliseconds for each of `count` calls in turn. */
export async function timeEach(count: number, work: (index: number) => unknown) {
  const samples: number[] = [];
  for (let index = 0; index < count; index++) samples.push(await elapsed(() => work(index)));
  return samples;
}

/** Measures Assay and its baseline in turn, round after round, and gives the median of each. */
export async function sideBySide<Subject>(
  assay: Subject,
  baseline: Subject,
  measure: (subject: Subject, round: number) => Promise<number>,
  rounds = 3,
) {
  const ours: number[] = [];
  const theirs: number[] = [];
  for (let round = 0; round < rounds; round++) {
    ours.push(await measure(assay, round));
    theirs.push(await measure(baseline, round));
  }
  return { assay: median(ours), baseline: median(theirs) };
}

export const residentMebibytes = (pid: number) =>
  Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;
