export default `
-- Packs made here.
CREATE TABLE packs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
  uid TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL,
  rubric_id INTEGER NOT NULL REFERENCES rubrics ON DELETE CASCADE,
  rubric_version INTEGER NOT NULL,
  -- Null until all its cases are listed.
  cases INTEGER,
  missing_media INTEGER NOT NULL DEFAULT 0,
  author TEXT NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX packs_by_project ON packs (project_id);
CREATE INDEX packs_by_rubric ON packs (rubric_id);

-- The revision that went out, which is the one that returned labels belong to.
CREATE TABLE pack_cases (
  pack_id INTEGER NOT NULL REFERENCES packs ON DELETE CASCADE,
  case_id INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
  project_id INTEGER NOT NULL,
  revision INTEGER NOT NULL,
  PRIMARY KEY (pack_id, case_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX pack_cases_by_case ON pack_cases (case_id);

CREATE TABLE pack_returns (
  pack_id INTEGER NOT NULL REFERENCES packs ON DELETE CASCADE,
  reviewer TEXT NOT NULL,
  project_id INTEGER NOT NULL,
  labels INTEGER NOT NULL,
  merged_at INTEGER NOT NULL,
  PRIMARY KEY (pack_id, reviewer)
) STRICT, WITHOUT ROWID;

-- Decided ones stay, so that merging again does not propose them again.
CREATE TABLE pack_proposals (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id INTEGER NOT NULL,
  pack_id INTEGER NOT NULL REFERENCES packs ON DELETE CASCADE,
  rule_key TEXT NOT NULL,
  text TEXT NOT NULL,
  from_cases TEXT NOT NULL,
  reviewer TEXT NOT NULL,
  is_decided INTEGER NOT NULL DEFAULT 0,
  UNIQUE (pack_id, rule_key)
) STRICT;

-- Projects made by opening a pack from elsewhere.
CREATE TABLE opened_packs (
  project_id INTEGER PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
  manifest TEXT NOT NULL
) STRICT;
`;
