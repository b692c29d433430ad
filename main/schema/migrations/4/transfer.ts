export default `
DROP TABLE import_spans;

-- A case's place in its pack.
ALTER TABLE pack_cases ADD COLUMN position INTEGER NOT NULL DEFAULT 0;

-- The upload that a page's import came from, so that asking twice starts it once.
ALTER TABLE imports ADD COLUMN upload TEXT;
CREATE UNIQUE INDEX imports_by_upload ON imports (project_id, upload);

-- The hash of a table that holds verdicts, by which it is known again under any name.
ALTER TABLE imports ADD COLUMN sha256 TEXT;

-- For what one reviewer has said of a case that many have labelled.
CREATE INDEX labels_by_reviewer ON labels (case_id, person_id, reviewer COLLATE NOCASE);

-- A label or verdict in a running import that repeats an old one. Whether it is news shows only at the file's end.
CREATE TABLE import_repeats (
  id INTEGER PRIMARY KEY,
  project_id INTEGER NOT NULL,
  import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
  case_id INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
  -- The reviewer, or empty for the product.
  speaker TEXT NOT NULL,
  -- JSON.
  opinion TEXT NOT NULL,
  -- Whether it differs from what its speaker said last.
  is_change INTEGER NOT NULL,
  -- Whether its row was counted as having nothing new.
  is_counted INTEGER NOT NULL,
  UNIQUE (case_id, import_id, speaker)
) STRICT;
CREATE INDEX import_repeats_by_import ON import_repeats (import_id);

-- Cases that rules came from and that are not here. Those rules hold stand_in as the case's id.
CREATE TABLE awaited_cases (
  stand_in INTEGER PRIMARY KEY,
  project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
  external_id TEXT NOT NULL
) STRICT;
CREATE INDEX awaited_cases_by_name ON awaited_cases (project_id, external_id);

-- The rules of an import that is under way now wait in that way too.
INSERT INTO awaited_cases
SELECT -row_number() OVER (), project_id, name FROM (
  SELECT DISTINCT o.project_id, source.value AS name
  FROM import_origins o, json_each(o.from_cases) rule, json_each(rule.value) source
);
UPDATE rubric_versions AS v SET rules = (
  SELECT json_group_array(json_set(rule.value, '$.fromCases', json((
    SELECT json_group_array(a.stand_in) FROM json_each(o.from_cases, '$[' || rule.key || ']') source
    JOIN awaited_cases a ON a.project_id = o.project_id AND a.external_id = source.value
  ))) ORDER BY rule.key) FROM json_each(v.rules) rule
) FROM import_origins o WHERE o.version_id = v.id;
DROP TABLE import_origins;
`;
