import type { Connection } from '#platform/store/connection.ts';
import { fieldsOf } from '#shared/domain/fields.ts';
import type { DecimalMark } from '#shared/domain/numbers.ts';
import { parseParts } from '#shared/domain/part-kinds.ts';
import type { JsonText } from '#shared/json/text.ts';

/** What the SQL below calls. */
export function defineFieldsOf(connection: Connection): void {
  connection.function('fields_of', (parts: string, context: JsonText | null, cells: DecimalMark | null) =>
    JSON.stringify(fieldsOf({ parts: parseParts(parts), context, cells })),
  );
}

export default `
DROP TRIGGER labelled_case_refiled;
DROP TABLE second_opinions;
DROP TABLE drawn_cases;
DROP TABLE drawn_counts;
DROP TABLE panel_revisions;
DROP TABLE panels;

-- Each row of history knows the import that made it.
ALTER TABLE revisions ADD COLUMN import_id INTEGER;
-- For a row of a table: how it writes decimals. Its strings are then read as cells.
ALTER TABLE revisions ADD COLUMN cells TEXT;
UPDATE revisions SET import_id = s.import_id, cells = iif(lower(substr(i.name, -4)) IN ('.csv', '.tsv', 'xlsx'), 'unknown', NULL)
FROM import_spans s JOIN imports i ON i.id = s.import_id
WHERE s.kind = 'revisions' AND revisions.id > s.after AND revisions.id <= s.through;
CREATE INDEX revisions_by_import ON revisions (import_id) WHERE import_id IS NOT NULL;

ALTER TABLE labels ADD COLUMN note TEXT;
ALTER TABLE labels ADD COLUMN context_visible INTEGER;
ALTER TABLE labels ADD COLUMN import_id INTEGER;
UPDATE labels SET import_id = s.import_id FROM import_spans s
WHERE s.kind = 'labels' AND labels.id > s.after AND labels.id <= s.through;
CREATE INDEX labels_in_order ON labels (case_id, revision, created_at);
CREATE INDEX labels_by_verdict ON labels (case_id, revision, verdict, created_at);
CREATE INDEX rulings ON labels (case_id, revision, created_at) WHERE adjudicates = 1;
CREATE INDEX labels_by_rubric ON labels (rubric_id);
CREATE INDEX labels_by_import ON labels (import_id) WHERE import_id IS NOT NULL;

ALTER TABLE judgments ADD COLUMN rubric_id INTEGER NOT NULL DEFAULT 0;
-- A regrade by a version that was not current at the time.
ALTER TABLE judgments ADD COLUMN is_candidate INTEGER NOT NULL DEFAULT 0;
-- A JSON array of the texts of the rules that a regrade names.
ALTER TABLE judgments ADD COLUMN broken_rules TEXT NOT NULL DEFAULT '[]';
ALTER TABLE judgments ADD COLUMN import_id INTEGER;
UPDATE judgments SET rubric_id = (SELECT rubric_id FROM revisions WHERE id = revision_id);
UPDATE judgments SET import_id = s.import_id FROM import_spans s
WHERE s.kind = 'judgments' AND judgments.id > s.after AND judgments.id <= s.through
  AND judgments.project_id = s.project_id AND judgments.created_at <= s.written_at;
UPDATE judgments SET broken_rules = (
  SELECT json_group_array(v.rules -> (rule.value - 1) ->> 'text')
  FROM rubric_versions v, json_each((
    SELECT g.broken_rules FROM regrades g
    WHERE g.revision_id = judgments.revision_id AND g.verdict = 'fail' AND g.reasons = judgments.reasons
    ORDER BY g.id DESC)) rule
  WHERE v.rubric_id = judgments.rubric_id AND v.version = judgments.rubric_version
    AND rule.value <= json_array_length(v.rules))
WHERE source = 'regrade' AND verdict = 'fail';
CREATE INDEX judgments_by_import ON judgments (import_id) WHERE import_id IS NOT NULL;

-- A case's row is narrow, and holds all that a query asks of it. It is made from the history.
DROP INDEX cases_by_bucket;
DROP INDEX cases_by_label;
ALTER TABLE cases ADD COLUMN revision_id INTEGER NOT NULL DEFAULT 0;
-- When the current revision reached Assay. created_at is the product's to give.
ALTER TABLE cases ADD COLUMN logged_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cases ADD COLUMN standing TEXT NOT NULL DEFAULT 'unlabelled';
ALTER TABLE cases ADD COLUMN label TEXT NOT NULL DEFAULT 'none';
ALTER TABLE cases ADD COLUMN labelled_at INTEGER;
ALTER TABLE cases ADD COLUMN product TEXT NOT NULL DEFAULT 'none';
-- JSON: [verdict, judgment id] of the latest regrade under each version, as v1, v2 and so on, and as "last".
ALTER TABLE cases ADD COLUMN regrades TEXT;
ALTER TABLE cases ADD COLUMN fields BLOB;
UPDATE cases SET
  (standing, label, product) = (SELECT standing, label, product FROM buckets WHERE id = bucket_id),
  (revision_id, logged_at, fields) = (
    SELECT id, created_at, jsonb(fields_of(parts, context, cells)) FROM revisions
    WHERE case_id = cases.id AND revision = cases.revision),
  labelled_at = (SELECT created_at FROM labels WHERE id = label_id);
UPDATE cases SET regrades = (
  SELECT json_group_object(name, json_array(verdict, id)) FROM (
    SELECT 'v' || rubric_version AS name, verdict, max(id) AS id FROM judgments
    WHERE revision_id = cases.revision_id AND source = 'regrade' GROUP BY rubric_version
    UNION ALL SELECT 'last', verdict, id FROM judgments WHERE id = cases.regrade_id))
WHERE regrade_id IS NOT NULL;
ALTER TABLE cases DROP COLUMN bucket_id;
ALTER TABLE cases DROP COLUMN regrade_id;
DROP TABLE buckets;
CREATE INDEX cases_by_rubric ON cases (rubric_id);
CREATE INDEX cases_by_status ON cases (rubric_id, label, product, standing);
CREATE INDEX cases_by_label_time ON cases (rubric_id, labelled_at) WHERE labelled_at IS NOT NULL;
CREATE INDEX cases_regraded ON cases (rubric_id) WHERE regrades IS NOT NULL;

-- The names of each rubric's fields, with the last case to have each.
CREATE TABLE field_names (
  rubric_id INTEGER NOT NULL REFERENCES rubrics ON DELETE CASCADE,
  name TEXT NOT NULL,
  case_id INTEGER NOT NULL,
  PRIMARY KEY (rubric_id, name)
) STRICT, WITHOUT ROWID;
INSERT INTO field_names SELECT rubric_id, key, max(c.id) FROM cases c, json_each(c.fields) GROUP BY rubric_id, key;

-- The calls that a case has had, so that one sent again changes nothing.
CREATE TABLE case_events (
  case_id INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
  event_id TEXT NOT NULL,
  -- For a call that logged only a verdict.
  judgment_id INTEGER,
  PRIMARY KEY (case_id, event_id)
) STRICT, WITHOUT ROWID;
`;
