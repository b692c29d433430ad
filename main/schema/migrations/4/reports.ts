export default `
DROP TRIGGER report_row_regraded;
DROP TRIGGER report_row_removed;
DROP TRIGGER report_removed;
DROP TRIGGER IF EXISTS label_leaves_reports;
DROP TRIGGER IF EXISTS last_judgment_removed;
DROP TABLE report_tallies;
DROP TABLE verdict_hours;
DROP TABLE verdict_progress;

-- A report that was half frozen gets the rest of its rows.
INSERT OR IGNORE INTO report_rows (report_id, label_id, label, product, regrade, stratum, random, seen, disputed)
SELECT r.id, l.id, l.verdict,
  ifnull((
    SELECT verdict FROM judgments
    WHERE revision_id = l.revision_id AND source = 'product' AND rubric_version = r.version AND id <= r.last_judgment_id
    ORDER BY id DESC), 'none'),
  iif(r.no_judge IS NULL, 'pending', 'error'), c.product,
  EXISTS (
    SELECT 1 FROM labels
    WHERE case_id = c.id AND revision_id = c.revision_id AND withdrawn_at IS NULL AND queue IN ('random', 'balanced')),
  c.id IN (SELECT origin.value FROM json_each(v.rules) rule, json_each(rule.value, '$.fromCases') origin),
  c.standing = 'disputed'
FROM report_backlog b
JOIN reports r ON r.id = b.report_id
JOIN rubric_versions v ON v.rubric_id = r.rubric_id AND v.version = r.version
CROSS JOIN json_each(b.label_ids) ids
CROSS JOIN labels l ON l.id = ids.value
CROSS JOIN cases c ON c.id = l.case_id;
DROP TABLE report_backlog;

ALTER TABLE report_rows RENAME TO old_report_rows;
-- A row reaches its project and its case through its report and its label, and holds no content.
CREATE TABLE report_rows (
  report_id INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,
  -- From 1, for the label given last.
  position INTEGER NOT NULL,
  label_id INTEGER NOT NULL,
  label TEXT NOT NULL,
  product_id INTEGER,
  product TEXT NOT NULL,
  -- pass, fail, error or pending.
  regrade TEXT NOT NULL,
  regrade_id INTEGER,
  -- The model that gave the verdict.
  model TEXT,
  -- A bit for each broken rule, the lowest for rule 1.
  broken INTEGER NOT NULL DEFAULT 0,
  -- The product's latest verdict under any version, which labels are weighted by.
  stratum TEXT NOT NULL,
  random INTEGER NOT NULL,
  -- Whether one of the version's rules was written from this case.
  seen INTEGER NOT NULL,
  disputed INTEGER NOT NULL,
  PRIMARY KEY (report_id, position),
  UNIQUE (report_id, label_id)
) STRICT, WITHOUT ROWID;
INSERT INTO report_rows
SELECT r.id, row_number() OVER (PARTITION BY r.id ORDER BY o.label_id DESC), o.label_id, o.label,
  (SELECT max(id) FROM judgments
   WHERE revision_id = l.revision_id AND source = 'product' AND rubric_version = r.version AND id <= r.last_judgment_id),
  o.product, o.regrade, o.regrade_id, iif(o.regrade IN ('pass', 'fail'), r.model, NULL), o.broken,
  o.stratum, o.random, o.seen, o.disputed
FROM old_report_rows o JOIN reports r ON r.id = o.report_id JOIN labels l ON l.id = o.label_id;
DROP TABLE old_report_rows;

-- This stands in for a foreign key, whose index would make freezing a report several times slower.
CREATE TRIGGER label_leaves_reports AFTER DELETE ON labels BEGIN
  DELETE FROM report_rows
  WHERE report_id IN (SELECT id FROM reports WHERE rubric_id = old.rubric_id) AND label_id = old.id;
END;

ALTER TABLE reports DROP COLUMN last_judgment_id;
ALTER TABLE reports DROP COLUMN product_versions;
ALTER TABLE reports ADD COLUMN case_limit INTEGER NOT NULL DEFAULT 0;
ALTER TABLE reports ADD COLUMN condition TEXT;
-- How many labelled cases were past the limit.
ALTER TABLE reports ADD COLUMN left_out INTEGER NOT NULL DEFAULT 0;
-- Later labels came too late for the reviewers' figures.
ALTER TABLE reports ADD COLUMN last_label_id INTEGER NOT NULL DEFAULT 0;
-- Whether the version's own judge gave a verdict on most of the cases.
ALTER TABLE reports ADD COLUMN is_well_judged INTEGER NOT NULL DEFAULT 0;
UPDATE reports SET (case_limit, last_label_id, is_well_judged) = (
  SELECT max(count(*), 200), ifnull(max(label_id), 0), total(regrade IN ('pass', 'fail')) > count(*) / 2
  FROM report_rows WHERE report_id = reports.id);

CREATE INDEX labels_drawn ON labels (rubric_id, created_at) WHERE queue IN ('random', 'balanced');
CREATE INDEX product_verdicts_by_time ON judgments (rubric_id, created_at, verdict) WHERE source = 'product';
`;
