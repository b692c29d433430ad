import pLimit from 'p-limit';
import type { Job } from '#platform/jobs/job.ts';
import type { Endpoint } from '#platform/models/index.ts';
import type { Platform } from '#platform/platform.ts';
import type { BenchmarkRecord } from '#shared/benchmarks/record.ts';
import { review } from '../harness/review.ts';
import type { Subject } from '../harness/subject.ts';
import { askValidationJudge, matchByLocation } from '../harness/validate.ts';
import type { Outline } from '../sets/read.ts';
import { recordOf } from '../sets/saved.ts';
import { type Draw, drawsOf, type EndedDraw, saveDraw } from './draws.ts';
import type { Run } from './saved.ts';

interface Work {
  run: Run;
  outlines: Outline[];
  subject: Subject;
  judge: Endpoint | null;
}

/** Makes every draw that is not yet saved. Judging and saving overlap with the reviews that follow. */
export async function drawAll({ store, models }: Platform, job: Job<unknown>, work: Work): Promise<void> {
  const { run, outlines, judge } = work;
  const failed = new AbortController();
  const signal = AbortSignal.any([job.signal, failed.signal]);
  const subject = { ...work.subject, signal };
  const reviewing = pLimit(subject.endpoint.concurrency);
  const judging = pLimit(judge?.concurrency ?? 1);

  function load(outline: Outline): BenchmarkRecord {
    signal.throwIfAborted();
    return recordOf(store, run.projectId, outline);
  }

  async function reviewOnce(outline: Outline, draw: number): Promise<Draw> {
    const { bugs, ...pullRequest } = load(outline);
    const made = { ...(await review(subject, pullRequest)), recordId: outline.id, draw, judgeCostMicros: 0 };
    if (made.failure) return { ...made, state: 'errored', findings: [] };
    if (judge && made.findings.length > 0) return { ...made, state: 'reviewed' };
    return { ...made, state: 'scored', findings: matchByLocation(bugs, made.findings) };
  }

  async function judgeOnce(outline: Outline, draw: Draw): Promise<EndedDraw> {
    const record = load(outline);
    const { findings, costMicros } = await askValidationJudge(models, judge!, record, draw.findings, signal);
    const judged = { ...draw, judgeCostMicros: costMicros };
    if (findings) return { ...judged, state: 'scored', findings };
    return { ...judged, state: 'errored', failure: 'internal_error', findings: [] };
  }

  const saved = Map.groupBy(drawsOf(store, run.id), (draw) => draw.recordId);
  const total = outlines.length * run.settings.k;
  let done = 0;

  async function complete(outline: Outline, number: number): Promise<void> {
    let draw = saved.get(outline.id)?.find((each) => each.draw === number);
    if (!draw) {
      draw = await reviewing(reviewOnce, outline, number);
      await saveDraw(store, run, draw);
    }
    if (draw.state === 'reviewed') await saveDraw(store, run, await judging(judgeOnce, outline, draw));
    job.progress(++done, total);
  }

  const numbers = Array.from({ length: run.settings.k }, (_, index) => index + 1);
  // A fault stops the other draws, and all of them are awaited, so that none outlives the job.
  await Promise.all(
    numbers.flatMap((number) =>
      outlines.map((outline) => complete(outline, number).catch((error: unknown) => failed.abort(error))),
    ),
  );
  signal.throwIfAborted();
}
