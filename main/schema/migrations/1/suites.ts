export default `
CREATE TABLE suites (
  id TEXT PRIMARY KEY,
  project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
  name TEXT NOT NULL,
  pass_threshold REAL NOT NULL,
  revision INTEGER NOT NULL,
  case_count INTEGER NOT NULL,
  -- Null when there is no schedule.
  weekly INTEGER,
  budget_micros INTEGER,
  last_checked_at INTEGER,
  -- Null when the schedule is off, or has stopped.
  next_check_at INTEGER,
  -- Whoever saved it last, in whose name the schedule runs.
  key_id INTEGER,
  person_id INTEGER,
  created_at INTEGER NOT NULL,
  updated_at INTEGER NOT NULL
) STRICT;
CREATE INDEX suites_by_project ON suites (project_id);
CREATE INDEX suites_due ON suites (next_check_at) WHERE next_check_at IS NOT NULL;

CREATE TABLE suite_revisions (
  project_id INTEGER NOT NULL,
  suite_id TEXT NOT NULL REFERENCES suites ON DELETE CASCADE,
  revision INTEGER NOT NULL,
  cases TEXT NOT NULL,
  PRIMARY KEY (suite_id, revision)
) STRICT;

CREATE TABLE suite_runs (
  id TEXT PRIMARY KEY,
  project_id INTEGER NOT NULL,
  suite_id TEXT NOT NULL REFERENCES suites ON DELETE CASCADE,
  revision INTEGER NOT NULL,
  case_count INTEGER NOT NULL,
  job_id INTEGER NOT NULL,
  cause TEXT NOT NULL,
  status TEXT NOT NULL DEFAULT 'running',
  message TEXT,
  budget_micros INTEGER,
  -- What was spent, and the most that calls with no known cost could have spent.
  committed_micros REAL NOT NULL DEFAULT 0,
  created_at INTEGER NOT NULL,
  ended_at INTEGER
) STRICT;
CREATE INDEX suite_runs_by_suite ON suite_runs (suite_id);

-- One model's part in a run, with the sums of its answers.
CREATE TABLE suite_entries (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id INTEGER NOT NULL,
  run_id TEXT NOT NULL REFERENCES suite_runs ON DELETE CASCADE,
  model TEXT NOT NULL,
  identity TEXT NOT NULL,
  input_cost REAL,
  output_cost REAL,
  total_weight REAL NOT NULL,
  passed_weight REAL NOT NULL DEFAULT 0,
  graded INTEGER NOT NULL DEFAULT 0,
  input_tokens INTEGER NOT NULL DEFAULT 0,
  output_tokens INTEGER NOT NULL DEFAULT 0,
  cost_micros REAL NOT NULL DEFAULT 0,
  latency_ms REAL NOT NULL DEFAULT 0,
  error TEXT
) STRICT;
CREATE INDEX suite_entries_by_run ON suite_entries (run_id);

CREATE TABLE suite_answers (
  project_id INTEGER NOT NULL,
  entry_id INTEGER NOT NULL REFERENCES suite_entries ON DELETE CASCADE,
  case_index INTEGER NOT NULL,
  outcome TEXT NOT NULL,
  input_tokens INTEGER NOT NULL,
  output_tokens INTEGER NOT NULL,
  cost_micros REAL NOT NULL,
  latency_ms REAL NOT NULL,
  reason TEXT NOT NULL,
  answer TEXT NOT NULL,
  PRIMARY KEY (entry_id, case_index)
) STRICT;

-- Each model's latest entry that graded every case, in a run that completed.
CREATE TABLE suite_evidence (
  project_id INTEGER NOT NULL,
  suite_id TEXT NOT NULL REFERENCES suites ON DELETE CASCADE,
  model TEXT NOT NULL,
  entry_id INTEGER NOT NULL,
  PRIMARY KEY (suite_id, model)
) STRICT, WITHOUT ROWID;
`;
