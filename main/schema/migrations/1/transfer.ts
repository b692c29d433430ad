export default `
CREATE TABLE imports (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
  name TEXT NOT NULL,
  author TEXT NOT NULL,
  rubric TEXT,
  -- The folder of its copied files, while it still needs them.
  staging TEXT,
  job_id INTEGER,
  undo_job_id INTEGER,
  -- JSON, saved with each write so that a restart carries on from there.
  progress TEXT NOT NULL,
  rubric_map TEXT,
  undone TEXT,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX imports_by_project ON imports (project_id);

-- What one write of an import added. Ids are given out in order under the write lock, so it made
-- every row with an id above "after" and up to "through".
CREATE TABLE import_spans (
  id INTEGER PRIMARY KEY,
  project_id INTEGER NOT NULL,
  import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
  kind TEXT NOT NULL CHECK (kind IN ('cases', 'revisions', 'labels', 'judgments')),
  after INTEGER NOT NULL,
  through INTEGER NOT NULL,
  -- The id of a deleted judgment can be given out again, but only later than this.
  written_at INTEGER NOT NULL
) STRICT;
CREATE INDEX import_spans_by_import ON import_spans (import_id, kind, through);

CREATE TABLE import_problems (
  id INTEGER PRIMARY KEY,
  project_id INTEGER NOT NULL,
  import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
  line INTEGER,
  message TEXT NOT NULL
) STRICT;
CREATE INDEX import_problems_by_import ON import_problems (import_id);

-- How many rows of the latest import labelled a case without naming a reviewer.
CREATE TABLE import_tallies (
  case_id INTEGER PRIMARY KEY REFERENCES cases ON DELETE CASCADE,
  project_id INTEGER NOT NULL,
  import_id INTEGER NOT NULL,
  labels INTEGER NOT NULL
) STRICT;
`;
