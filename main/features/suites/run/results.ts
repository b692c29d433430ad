import type { Platform } from '#platform/platform.ts';
import type { Tx } from '#platform/store/tx.ts';
import { DAY_MS } from '#shared/units.ts';
import type { JobState } from '#shared/contracts/workstation/jobs.ts';
import type { SuiteAnswer } from '#shared/contracts/suites/answers.ts';
import { notify } from '#features/notifications/index.ts';
import { entriesOf, type Entry, findRun, requireSuite, type Run } from '../records.ts';
import { passingModels } from '../standing.ts';

export interface Answered {
  entryId: number;
  index: number;
  weight: number;
  answer: SuiteAnswer;
}

export function saveAnswer(tx: Tx, { projectId }: Run, { entryId, index, weight, answer }: Answered): void {
  const values = { ...answer, projectId, entryId, index, weight };
  tx.run(
    `INSERT INTO suite_answers (project_id, entry_id, case_index, outcome, input_tokens, output_tokens, cost_micros, latency_ms, reason, answer)
     VALUES (@projectId, @entryId, @index, @outcome, @input_tokens, @output_tokens, @cost_micros, @latency_ms, @reason, @answer)`,
    values,
  );
  tx.run(
    `UPDATE suite_entries SET graded = graded + (@outcome != 'error'), passed_weight = passed_weight + @weight * (@outcome = 'pass'),
       input_tokens = input_tokens + @input_tokens, output_tokens = output_tokens + @output_tokens,
       cost_micros = cost_micros + @cost_micros, latency_ms = latency_ms + @latency_ms,
       error = coalesce(error, iif(@outcome = 'error', @reason, NULL))
     WHERE id = @entryId`,
    values,
  );
  tx.publish(projectId, 'suite-progress');
}

/**
 * A weekly run that could not reach a model is tried again in a day. One that has
 * spent anything is not, since the budget is for the week.
 */
export function checkAgainSoon(tx: Tx, run: Run): void {
  if (run.cause !== 'schedule' || entriesOf(tx, run.id).some(({ costMicros }) => costMicros > 0)) return;
  tx.run(
    'UPDATE suites SET next_check_at = min(next_check_at, ?) WHERE id = ?',
    Date.now() + DAY_MS,
    run.suiteId,
  );
}

function endingOf(run: Run, job: JobState, entries: Entry[]): Pick<Run, 'status' | 'message'> {
  if (job.status === 'cancelled') return { status: 'stopped', message: 'It was stopped on request.' };
  if (job.status === 'failed') return { status: 'failed', message: job.error };
  if (run.message !== null) return { status: 'stopped', message: run.message };
  if (entries.some(({ graded }) => graded === run.caseCount)) return { status: 'completed', message: null };
  return { status: 'failed', message: `No model answered every case. ${entries[0]?.error ?? ''}` };
}

/** Records how a run ended and, if it completed, makes it evidence. */
export function endRun(platform: Platform, tx: Tx, runId: string, job: JobState): void {
  const run = findRun(tx, runId);
  if (!run) return;
  const { projectId, suiteId } = run;
  const { status, message } = endingOf(run, job, entriesOf(tx, runId));
  tx.run(
    'UPDATE suite_runs SET status = ?, message = ?, ended_at = ? WHERE id = ?',
    status,
    message,
    Date.now(),
    runId,
  );
  if (status === 'completed') {
    tx.run(
      `INSERT OR REPLACE INTO suite_evidence (project_id, suite_id, model, entry_id)
       SELECT project_id, ?, model, id FROM suite_entries WHERE run_id = ? AND graded = ?`,
      suiteId,
      runId,
      run.caseCount,
    );
  }
  tx.publish(projectId, 'suites');
  if (job.status === 'cancelled') return;
  const suite = requireSuite(tx, projectId, suiteId);
  const [pick] = passingModels(platform, suite);
  notify(tx, {
    projectId,
    title: `The run of ${suite.name} ${status}`,
    detail: message ?? (pick ? `It routes to ${pick.id}.` : 'No model passes, so it routes to nothing.'),
    link: `/suites/${suiteId}`,
    isFailure: status !== 'completed',
  });
}
