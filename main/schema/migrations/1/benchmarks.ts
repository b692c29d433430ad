export default `
-- Sets and records never change, so a run can always show what it was scored on.
CREATE TABLE benchmark_records (
  project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
  hash TEXT NOT NULL,
  record TEXT NOT NULL,
  UNIQUE (project_id, hash)
) STRICT;

CREATE TABLE benchmark_sets (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
  name TEXT NOT NULL,
  hash TEXT NOT NULL,
  outlines TEXT NOT NULL
) STRICT;
CREATE INDEX benchmark_sets_by_name ON benchmark_sets (project_id, name);

-- The endpoint's key, URL and model name are not here, so that no backup or old page holds them.
CREATE TABLE benchmark_runs (
  id TEXT PRIMARY KEY,
  project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
  set_id INTEGER NOT NULL REFERENCES benchmark_sets ON DELETE CASCADE,
  job_id INTEGER NOT NULL,
  started_by TEXT NOT NULL,
  name TEXT NOT NULL,
  harness_version TEXT NOT NULL,
  status TEXT NOT NULL DEFAULT 'running',
  message TEXT NOT NULL DEFAULT '',
  created_at INTEGER NOT NULL,
  settings TEXT NOT NULL,
  results TEXT
) STRICT;
CREATE INDEX benchmark_runs_by_project ON benchmark_runs (project_id);
CREATE INDEX benchmark_runs_by_set ON benchmark_runs (set_id);
CREATE INDEX benchmark_runs_in_flight ON benchmark_runs (started_by) WHERE status = 'running';

CREATE TABLE benchmark_draws (
  run_id TEXT NOT NULL REFERENCES benchmark_runs ON DELETE CASCADE,
  record_id TEXT NOT NULL,
  draw INTEGER NOT NULL,
  project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
  -- A review waiting for the judge is 'reviewed'. It ends as 'scored' or 'errored'.
  state TEXT NOT NULL,
  failure TEXT,
  cost_micros REAL NOT NULL,
  judge_cost_micros REAL NOT NULL,
  latency_ms REAL NOT NULL,
  findings TEXT NOT NULL,
  PRIMARY KEY (run_id, record_id, draw)
) STRICT;
CREATE INDEX benchmark_draws_by_project ON benchmark_draws (project_id);
`;
