export default `
CREATE TABLE rubrics (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
  slug TEXT NOT NULL,
  current_version INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  UNIQUE (project_id, slug)
) STRICT;

CREATE TABLE rubric_versions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id INTEGER NOT NULL,
  rubric_id INTEGER NOT NULL REFERENCES rubrics ON DELETE CASCADE,
  version INTEGER NOT NULL,
  model TEXT,
  notes TEXT,
  author TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  instructions TEXT NOT NULL,
  -- A JSON array of the rules, each with the cases that it came from.
  rules TEXT NOT NULL,
  UNIQUE (rubric_id, version)
) STRICT;
`;
