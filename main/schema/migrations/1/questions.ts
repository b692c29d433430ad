export default `
CREATE TABLE request_settings (
  project_id INTEGER PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
  keep_content INTEGER NOT NULL,
  cache_seconds INTEGER NOT NULL
) STRICT;

CREATE TABLE request_log (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
  created_at INTEGER NOT NULL,
  kind TEXT NOT NULL,
  caller TEXT NOT NULL,
  requested TEXT NOT NULL,
  model TEXT,
  -- A failure's code. Its message may quote content, so it is kept only with the content.
  failure TEXT,
  fallbacks INTEGER NOT NULL,
  cached INTEGER NOT NULL,
  input_tokens INTEGER NOT NULL,
  output_tokens INTEGER NOT NULL,
  cost_micros REAL,
  latency_ms REAL NOT NULL
) STRICT;
CREATE INDEX request_log_by_project ON request_log (project_id);

CREATE TABLE request_contents (
  id INTEGER PRIMARY KEY REFERENCES request_log ON DELETE CASCADE,
  project_id INTEGER NOT NULL,
  request TEXT NOT NULL,
  response TEXT NOT NULL
) STRICT;
CREATE INDEX request_contents_by_project ON request_contents (project_id);

-- The latest round of asking whether a rubric's unlabelled cases pass.
CREATE TABLE surveys (
  rubric_id INTEGER PRIMARY KEY REFERENCES rubrics ON DELETE CASCADE,
  project_id INTEGER NOT NULL,
  job_id INTEGER NOT NULL,
  outcome TEXT
) STRICT;

CREATE TABLE pass_chances (
  revision_id INTEGER PRIMARY KEY REFERENCES revisions ON DELETE CASCADE,
  project_id INTEGER NOT NULL,
  -- A hash of the model, the question and the parts, which must all match for it to be used again.
  asked TEXT NOT NULL,
  probability REAL NOT NULL
) STRICT;
`;
