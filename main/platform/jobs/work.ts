import type { JobState } from '#shared/contracts/workstation/jobs.ts';
import type { Tx } from '../store/tx.ts';

export interface Job<Input> {
  id: number;
  input: Input;
  /** Aborted when the job is cancelled, and when Assay stops. */
  signal: AbortSignal;
  /** Cheap enough to call for every item. */
  progress(done: number, total: number): void;
}

/** The runner is part of the platform that it hands to jobs, so it knows that only as `Services`. */
export interface JobKindOn<Services, Input> {
  name: string;
  /** How many of this kind run at once. The rest wait their turn. */
  concurrency: number;
  /** Runs again from the top after a restart, so it must skip the work that it has saved. */
  run(platform: Services, job: Job<Input>): Promise<void>;
  /** Runs in the write that records the job as done, failed or cancelled. */
  ended?(platform: Services, tx: Tx, input: Input, state: JobState): void;
}

/** Work that the server does soon after it starts, and then at intervals. Runs never overlap. */
export interface ScheduleOn<Services> {
  name: string;
  everyMs: number;
  run(platform: Services, signal: AbortSignal): void | Promise<void>;
}
