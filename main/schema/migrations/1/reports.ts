const TALLY_KEY = 'report_id, label, product, regrade, stratum, random, seen, disputed';
const tallyKeyOf = (row: string): string => TALLY_KEY.replace(/\w+/g, `${row}.$&`);
const UNCOUNT_OLD = `UPDATE report_tallies SET size = size - 1 WHERE (${TALLY_KEY}) = (${tallyKeyOf('old')});`;

export default `
CREATE TABLE reports (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  public_id TEXT NOT NULL UNIQUE,
  project_id INTEGER NOT NULL,
  rubric_id INTEGER NOT NULL REFERENCES rubrics ON DELETE CASCADE,
  version INTEGER NOT NULL,
  -- The report that this one was started beside, on the same cases.
  baseline_id TEXT,
  job_id INTEGER,
  status TEXT NOT NULL DEFAULT 'running',
  error TEXT,
  model TEXT,
  -- Why no case can be regraded, when there is no judge.
  no_judge TEXT,
  reuse INTEGER NOT NULL,
  held_out INTEGER NOT NULL,
  -- Product verdicts logged after this one came too late for the report.
  last_judgment_id INTEGER NOT NULL,
  -- JSON: how many of the rubric's cases had each product verdict at the start.
  population TEXT NOT NULL,
  -- JSON: the versions that the product judged these cases with, if never with this one.
  product_versions TEXT NOT NULL DEFAULT '[]',
  reused INTEGER NOT NULL DEFAULT 0,
  input_tokens INTEGER NOT NULL DEFAULT 0,
  output_tokens INTEGER NOT NULL DEFAULT 0,
  -- Null once a model without prices has answered.
  cost_micros REAL DEFAULT 0,
  created_at INTEGER NOT NULL,
  ended_at INTEGER
) STRICT;
CREATE INDEX reports_by_project ON reports (project_id);
CREATE INDEX reports_by_version ON reports (rubric_id, version);

-- Labels that a report has frozen, in batches that wait to become its rows.
CREATE TABLE report_backlog (
  id INTEGER PRIMARY KEY,
  project_id INTEGER NOT NULL,
  report_id INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,
  size INTEGER NOT NULL,
  label_ids TEXT NOT NULL
) STRICT;
CREATE INDEX report_backlog_by_report ON report_backlog (report_id, id, size);

-- A row reaches its project and its case through its report and its label, and holds no content.
CREATE TABLE report_rows (
  report_id INTEGER NOT NULL,
  label_id INTEGER NOT NULL,
  label TEXT NOT NULL,
  product TEXT NOT NULL,
  -- pass, fail, error or pending.
  regrade TEXT NOT NULL,
  -- The product's latest verdict under any version, which labels are weighted by.
  stratum TEXT NOT NULL,
  random INTEGER NOT NULL,
  -- Whether one of the version's rules was written from this case.
  seen INTEGER NOT NULL,
  disputed INTEGER NOT NULL,
  regrade_id INTEGER,
  -- A bit for each broken rule, the lowest for rule 1.
  broken INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (report_id, label_id DESC)
) STRICT, WITHOUT ROWID;

-- A report's figures come from these counts, so reading them takes no longer as it grows.
CREATE TABLE report_tallies (
  report_id INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,
  label TEXT NOT NULL,
  product TEXT NOT NULL,
  regrade TEXT NOT NULL,
  stratum TEXT NOT NULL,
  random INTEGER NOT NULL,
  seen INTEGER NOT NULL,
  disputed INTEGER NOT NULL,
  size INTEGER NOT NULL,
  PRIMARY KEY (${TALLY_KEY})
) STRICT, WITHOUT ROWID;

CREATE TRIGGER report_row_regraded AFTER UPDATE OF regrade ON report_rows BEGIN
  ${UNCOUNT_OLD}
  INSERT INTO report_tallies VALUES (${tallyKeyOf('new')}, 1) ON CONFLICT DO UPDATE SET size = size + 1;
END;
CREATE TRIGGER report_row_removed AFTER DELETE ON report_rows BEGIN ${UNCOUNT_OLD} END;

-- These stand in for foreign keys, whose index would make freezing a report several times slower.
CREATE TRIGGER label_leaves_reports AFTER DELETE ON labels BEGIN
  DELETE FROM report_rows
  WHERE report_id IN (SELECT id FROM reports WHERE rubric_id = old.rubric_id) AND label_id = old.id;
END;
CREATE TRIGGER report_removed AFTER DELETE ON reports BEGIN
  DELETE FROM report_rows WHERE report_id = old.id;
END;

-- What came of judging a revision once: a verdict or an error.
CREATE TABLE regrades (
  id INTEGER PRIMARY KEY,
  project_id INTEGER NOT NULL,
  revision_id INTEGER NOT NULL REFERENCES revisions ON DELETE CASCADE,
  -- A hash of the model and of all that it was sent.
  sent TEXT NOT NULL,
  verdict TEXT,
  error TEXT,
  broken_rules TEXT NOT NULL,
  reasons TEXT NOT NULL,
  -- The revision's renders at the time, since they can be replaced. Null if no model was called.
  renders TEXT
) STRICT;
CREATE INDEX regrades_by_revision ON regrades (revision_id, sent);

-- The product's verdicts, counted by the hour. Judgments past counted_through are still to be added.
CREATE TABLE verdict_hours (
  project_id INTEGER NOT NULL,
  rubric_id INTEGER NOT NULL REFERENCES rubrics ON DELETE CASCADE,
  hour INTEGER NOT NULL,
  passes INTEGER NOT NULL,
  fails INTEGER NOT NULL,
  PRIMARY KEY (rubric_id, hour)
) STRICT, WITHOUT ROWID;
CREATE TABLE verdict_progress (counted_through INTEGER NOT NULL) STRICT;
INSERT INTO verdict_progress VALUES (0);
-- SQLite gives out the id of a deleted last row again.
CREATE TRIGGER last_judgment_removed AFTER DELETE ON judgments BEGIN
  UPDATE verdict_progress SET counted_through = (SELECT ifnull(max(id), 0) FROM judgments)
  WHERE counted_through > (SELECT ifnull(max(id), 0) FROM judgments);
END;
`;
