import type { Store } from '#platform/store/store.ts';
import { BENCHMARKS_TOPIC, type RuledFinding } from '#shared/contracts/benchmarks/benchmarks.ts';
import type { Review } from '../harness/review.ts';
import type { Run } from './saved.ts';

interface DrawBase extends Review {
  recordId: string;
  /** From 1 to k. */
  draw: number;
  judgeCostMicros: number;
}

export type EndedDraw = Omit<DrawBase, 'findings'> & {
  state: 'scored' | 'errored';
  findings: RuledFinding[];
};
export type Draw = EndedDraw | (DrawBase & { state: 'reviewed' });

/** All of a run's draws, or those of one record. */
export function drawsOf(store: Store, runId: string, recordId?: string): Draw[] {
  const rows = store.all<Omit<Draw, 'findings'> & { findings: string }>(
    `SELECT record_id AS recordId, draw, state, failure, cost_micros AS costMicros,
       judge_cost_micros AS judgeCostMicros, latency_ms AS latencyMs, findings
     FROM benchmark_draws WHERE run_id = ? AND record_id = coalesce(?, record_id) ORDER BY record_id, draw`,
    runId,
    recordId ?? null,
  );
  return rows.map((row) => ({ ...row, findings: JSON.parse(row.findings) }) as Draw);
}

export function endedDrawsOf(store: Store, runId: string, recordId?: string): EndedDraw[] {
  return drawsOf(store, runId, recordId).filter((draw) => draw.state !== 'reviewed');
}

/** A draw has one row, so no restart can count it twice. */
export function saveDraw(store: Store, run: Run, draw: Draw): Promise<void> {
  return store.write((tx) => {
    tx.run(
      `INSERT OR REPLACE INTO benchmark_draws
         (run_id, project_id, record_id, draw, state, failure, cost_micros, judge_cost_micros, latency_ms, findings)
       VALUES (:runId, :projectId, :recordId, :draw, :state, :failure, :costMicros, :judgeCostMicros, :latencyMs, :findings)`,
      { ...draw, runId: run.id, projectId: run.projectId, findings: JSON.stringify(draw.findings) },
    );
    tx.publish(run.projectId, BENCHMARKS_TOPIC);
  });
}
