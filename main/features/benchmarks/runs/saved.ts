import type { Effort } from '#platform/models/index.ts';
import type { Reader } from '#platform/store/reader.ts';
import type { Results, RunStatus } from '#shared/contracts/benchmarks/runs.ts';
import { found } from '#shared/errors.ts';
import type { Protocol } from '#shared/models/endpoint.ts';

/** What a run keeps of its request. None of it is secret. */
export interface RunSettings {
  k: number;
  provider: Protocol;
  effort: Effort | null;
  contextWindow: number;
  maxOutputTokens: number;
  isPriced: boolean;
  systemPrompt: string | null;
  /** The id under which the judge was registered. */
  judge: string | null;
}

export interface Run extends Pick<RunStatus, 'status' | 'message' | 'results'> {
  id: string;
  projectId: number;
  jobId: number;
  name: string;
  harnessVersion: string;
  createdAt: number;
  setId: number;
  setName: string;
  setHash: string;
  settings: RunSettings;
}

const MOST_LISTED = 500;

const RUN = `
  SELECT r.id, r.project_id AS projectId, job_id AS jobId, r.name, harness_version AS harnessVersion, status,
    message, created_at AS createdAt, set_id AS setId, s.name AS setName, s.hash AS setHash, settings, results
  FROM benchmark_runs r JOIN benchmark_sets s ON s.id = set_id WHERE r.project_id = ?`;

type Row = Omit<Run, 'settings' | 'results'> & { settings: string; results: string | null };

function parse(row: Row): Run {
  const results = row.results === null ? null : (JSON.parse(row.results) as Results);
  return { ...row, settings: JSON.parse(row.settings) as RunSettings, results };
}

export function requireRun(store: Reader, projectId: number, id: string): Run {
  return parse(found(store.get<Row>(`${RUN} AND r.id = ?`, projectId, id), 'The benchmark run'));
}

export function runsOf(store: Reader, projectId: number): Run[] {
  return store.all<Row>(`${RUN} ORDER BY r.rowid DESC LIMIT ${MOST_LISTED}`, projectId).map(parse);
}
