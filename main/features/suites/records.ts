import type { Reader } from '#platform/store/reader.ts';
import type { RunView, SuiteCase } from '#shared/contracts/suites/suites.ts';
import { found } from '#shared/errors.ts';
import type { JsonText } from '#shared/json/text.ts';

export interface Suite {
  id: string;
  projectId: number;
  name: string;
  passThreshold: number;
  revision: number;
  caseCount: number;
  weekly: number | null;
  budgetMicros: number | null;
  lastCheckedAt: number | null;
  nextCheckAt: number | null;
  keyId: number | null;
  personId: number | null;
  createdAt: number;
  updatedAt: number;
}

export interface Run extends Pick<RunView, 'id' | 'revision' | 'status' | 'message' | 'cause'> {
  projectId: number;
  suiteId: string;
  caseCount: number;
  jobId: number;
  budgetMicros: number | null;
  committedMicros: number;
  createdAt: number;
  endedAt: number | null;
}

/** One model's part in a run. */
export interface Entry {
  id: number;
  runId: string;
  revision: number;
  caseCount: number;
  model: string;
  identity: string;
  inputCost: number | null;
  outputCost: number | null;
  totalWeight: number;
  passedWeight: number;
  graded: number;
  inputTokens: number;
  outputTokens: number;
  costMicros: number;
  latencyMs: number;
  error: string | null;
}

const SUITE = `SELECT id, project_id AS projectId, name, pass_threshold AS passThreshold, revision,
  case_count AS caseCount, weekly, budget_micros AS budgetMicros, last_checked_at AS lastCheckedAt,
  next_check_at AS nextCheckAt, key_id AS keyId, person_id AS personId, created_at AS createdAt,
  updated_at AS updatedAt FROM suites`;

const RUN = `SELECT id, project_id AS projectId, suite_id AS suiteId, revision, case_count AS caseCount,
  job_id AS jobId, cause, status, message, budget_micros AS budgetMicros, committed_micros AS committedMicros,
  created_at AS createdAt, ended_at AS endedAt FROM suite_runs`;

const ENTRY = `SELECT e.id, run_id AS runId, revision, case_count AS caseCount, e.model, identity,
  input_cost AS inputCost, output_cost AS outputCost, total_weight AS totalWeight, passed_weight AS passedWeight,
  graded, input_tokens AS inputTokens, output_tokens AS outputTokens, cost_micros AS costMicros,
  latency_ms AS latencyMs, error FROM suite_entries e JOIN suite_runs r ON r.id = run_id`;

export function findSuite(store: Reader, projectId: number, id: string): Suite | undefined {
  return store.get(`${SUITE} WHERE id = ? AND project_id = ?`, id, projectId);
}

export function requireSuite(store: Reader, projectId: number, id: string): Suite {
  return found(findSuite(store, projectId, id), `The suite ${id}`);
}

export function suitesOf(store: Reader, projectId: number): Suite[] {
  return store.all(`${SUITE} WHERE project_id = ? ORDER BY rowid DESC`, projectId);
}

export function suitesDue(store: Reader, now: number): Suite[] {
  return store.all(`${SUITE} WHERE next_check_at <= ?`, now);
}

export function casesText(store: Reader, suiteId: string, revision: number): JsonText {
  return store.value(
    'SELECT cases FROM suite_revisions WHERE suite_id = ? AND revision = ?',
    suiteId,
    revision,
  )!;
}

export function casesOf(store: Reader, suiteId: string, revision: number): SuiteCase[] {
  return JSON.parse(casesText(store, suiteId, revision)) as SuiteCase[];
}

export function findRun(store: Reader, id: string): Run | undefined {
  return store.get(`${RUN} WHERE id = ?`, id);
}

export function requireRun(store: Reader, projectId: number, params: { id: string; run: string }): Run {
  const run = findRun(store, params.run);
  return found(
    run?.projectId === projectId && run.suiteId === params.id ? run : null,
    `The run ${params.run}`,
  );
}

/** Newest first. Only the first can still be running. */
export function runsOf(store: Reader, suiteId: string, limit: number): Run[] {
  return store.all(`${RUN} WHERE suite_id = ? ORDER BY rowid DESC LIMIT ?`, suiteId, limit);
}

export function entriesOf(store: Reader, runId: string): Entry[] {
  return store.all(`${ENTRY} WHERE run_id = ? ORDER BY e.id`, runId);
}

/** Each model's latest complete entry, at whichever revision. */
export function latestEntries(store: Reader, suiteId: string): Entry[] {
  return store.all(
    `${ENTRY} JOIN suite_evidence v ON v.entry_id = e.id WHERE v.suite_id = ? ORDER BY e.id`,
    suiteId,
  );
}
