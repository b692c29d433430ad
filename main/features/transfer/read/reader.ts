import { on } from 'node:events';
import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { ImportPlan, ImportPreview, Reading } from '#shared/contracts/transfer/transfer.ts';
import { Refusal } from '#shared/errors.ts';
import type { Batch } from './batches.ts';
import type { Source } from './source.ts';

export type Task = { source: Source } & (
  | { reading: Reading; wanted: string[] }
  | { plan: ImportPlan; skip: number }
);
export type Answer = { value: unknown } | { done: true } | { refusal: string };

const HEAP_MEGABYTES = 2048;

async function* inWorker<Value>(task: Task, signal?: AbortSignal): AsyncGenerator<Value> {
  const worker = new Worker(new URL(`reader-worker${extname(import.meta.filename)}`, import.meta.url), {
    workerData: task,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MEGABYTES, maxYoungGenerationSizeMb: 16 },
  });
  try {
    for await (const [answer] of on(worker, 'message', { signal }) as AsyncIterable<[Answer]>) {
      if ('done' in answer) return;
      if ('refusal' in answer) throw new Refusal(400, answer.refusal);
      worker.postMessage('taken');
      yield answer.value as Value;
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
    throw new Refusal(400, 'The file needs too much memory to read. Save it as CSV or JSON Lines.');
  } finally {
    await worker.terminate();
  }
}

/** `wanted` names columns to look for beyond the first rows. */
export async function previewSource(
  source: Source,
  reading: Reading,
  wanted: string[] = [],
): Promise<ImportPreview> {
  const [preview] = await Array.fromAsync(inWorker<ImportPreview>({ source, reading, wanted }));
  return preview!;
}

export function readSource(
  source: Source,
  plan: ImportPlan,
  skip: number,
  signal: AbortSignal,
): AsyncGenerator<Batch> {
  return inWorker<Batch>({ source, plan, skip }, signal);
}
