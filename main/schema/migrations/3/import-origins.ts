export default `
-- The cases that an imported version's rules came from, as a JSON list of external ids for each
-- rule. They can be looked up only once the cases are in, so they wait here until the import ends.
CREATE TABLE import_origins (
  version_id INTEGER PRIMARY KEY REFERENCES rubric_versions ON DELETE CASCADE,
  project_id INTEGER NOT NULL,
  import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
  from_cases TEXT NOT NULL
) STRICT;
CREATE INDEX import_origins_by_import ON import_origins (import_id);

INSERT INTO import_origins
SELECT v.id, i.project_id, i.id, origin.value -> 'fromCases'
FROM imports i JOIN jobs j ON j.id = i.job_id, json_each(i.rubric_map, '$.origins') origin
JOIN rubric_versions v ON v.id = origin.value ->> 'versionId'
WHERE j.status = 'running';
`;
