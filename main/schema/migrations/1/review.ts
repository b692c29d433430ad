export default `
CREATE TABLE labels (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id INTEGER NOT NULL,
  rubric_id INTEGER NOT NULL,
  case_id INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
  revision INTEGER NOT NULL,
  revision_id INTEGER NOT NULL,
  -- Made where the label was given, so that sending it again adds nothing.
  uid TEXT NOT NULL,
  verdict TEXT NOT NULL CHECK (verdict IN ('pass', 'fail')),
  reviewer TEXT NOT NULL,
  person_id INTEGER,
  created_at INTEGER NOT NULL,
  withdrawn_at INTEGER,
  -- Null where Assay cannot know, as with an import.
  verdict_visible INTEGER,
  queue TEXT,
  chance REAL,
  adjudicates INTEGER NOT NULL,
  wants_second INTEGER NOT NULL,
  rubric_version INTEGER,
  -- A JSON array of the texts of the rules cited, since their numbers change between versions.
  rules TEXT NOT NULL,
  -- The version in which the reason became a rule.
  added_version INTEGER,
  reason TEXT,
  UNIQUE (case_id, uid)
) STRICT;

CREATE TABLE label_views (
  label_id INTEGER PRIMARY KEY REFERENCES labels ON DELETE CASCADE,
  project_id INTEGER NOT NULL,
  view TEXT NOT NULL
) STRICT;

-- How a queue came to show a person a case. It is a lease until expires_at, and is kept after
-- that for a label that arrives late.
CREATE TABLE offers (
  case_id INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
  person_id INTEGER NOT NULL,
  project_id INTEGER NOT NULL,
  rubric_id INTEGER NOT NULL,
  revision_id INTEGER NOT NULL,
  holder TEXT NOT NULL,
  position INTEGER NOT NULL,
  queue TEXT NOT NULL,
  chance REAL NOT NULL,
  verdict_visible INTEGER NOT NULL,
  expires_at INTEGER NOT NULL,
  PRIMARY KEY (case_id, person_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX offers_by_expiry ON offers (rubric_id, expires_at);

CREATE TABLE review_settings (
  rubric_id INTEGER PRIMARY KEY REFERENCES rubrics ON DELETE CASCADE,
  project_id INTEGER NOT NULL,
  overlap REAL NOT NULL
) STRICT;

-- A queue that another feature offers. revisions is a JSON array of their ids, first to review first.
CREATE TABLE ranked_queues (
  rubric_id INTEGER NOT NULL REFERENCES rubrics ON DELETE CASCADE,
  name TEXT NOT NULL,
  project_id INTEGER NOT NULL,
  title TEXT NOT NULL,
  about TEXT NOT NULL,
  revisions TEXT NOT NULL,
  PRIMARY KEY (rubric_id, name)
) STRICT;

-- Cases that wait for a label from anyone but this person.
CREATE TABLE second_opinions (
  case_id INTEGER PRIMARY KEY REFERENCES cases ON DELETE CASCADE,
  project_id INTEGER NOT NULL,
  rubric_id INTEGER NOT NULL,
  person_id INTEGER NOT NULL
) STRICT;
CREATE INDEX second_opinions_by_person ON second_opinions (rubric_id, person_id);

-- Cases whose current revision was drawn at random and labelled, and their count in each bucket.
-- Triggers keep both, since logging and deleting move cases too.
CREATE TABLE drawn_cases (
  case_id INTEGER PRIMARY KEY REFERENCES cases ON DELETE CASCADE,
  project_id INTEGER NOT NULL,
  bucket_id INTEGER NOT NULL
) STRICT;
CREATE TABLE drawn_counts (
  bucket_id INTEGER PRIMARY KEY REFERENCES buckets ON DELETE CASCADE,
  project_id INTEGER NOT NULL,
  size INTEGER NOT NULL
) STRICT;
CREATE TRIGGER drawn_case_added AFTER INSERT ON drawn_cases BEGIN
  INSERT INTO drawn_counts VALUES (new.bucket_id, new.project_id, 1) ON CONFLICT DO UPDATE SET size = size + 1;
END;
CREATE TRIGGER drawn_case_moved AFTER UPDATE ON drawn_cases BEGIN
  UPDATE drawn_counts SET size = size - 1 WHERE bucket_id = old.bucket_id;
  INSERT INTO drawn_counts VALUES (new.bucket_id, new.project_id, 1) ON CONFLICT DO UPDATE SET size = size + 1;
END;
CREATE TRIGGER drawn_case_removed AFTER DELETE ON drawn_cases BEGIN
  UPDATE drawn_counts SET size = size - 1 WHERE bucket_id = old.bucket_id;
END;
CREATE TRIGGER labelled_case_refiled AFTER UPDATE OF bucket_id ON cases WHEN old.label_id IS NOT NULL BEGIN
  DELETE FROM second_opinions WHERE case_id = new.id AND new.revision != old.revision;
  DELETE FROM drawn_cases WHERE case_id = new.id AND new.revision != old.revision;
  UPDATE drawn_cases SET bucket_id = new.bucket_id WHERE case_id = new.id;
END;

-- Revisions on which the same reviewers gave the same verdicts share a panel, so that agreement
-- is a sum over panels. votes is a JSON array of [reviewer, verdict].
CREATE TABLE panels (
  id INTEGER PRIMARY KEY,
  project_id INTEGER NOT NULL,
  rubric_id INTEGER NOT NULL REFERENCES rubrics ON DELETE CASCADE,
  votes TEXT NOT NULL,
  size INTEGER NOT NULL DEFAULT 0,
  UNIQUE (rubric_id, votes)
) STRICT;
CREATE TABLE panel_revisions (
  revision_id INTEGER PRIMARY KEY REFERENCES revisions ON DELETE CASCADE,
  project_id INTEGER NOT NULL,
  panel_id INTEGER NOT NULL
) STRICT;
CREATE TRIGGER panel_joined AFTER INSERT ON panel_revisions BEGIN
  UPDATE panels SET size = size + 1 WHERE id = new.panel_id;
END;
CREATE TRIGGER panel_left AFTER DELETE ON panel_revisions BEGIN
  UPDATE panels SET size = size - 1 WHERE id = old.panel_id;
  DELETE FROM panels WHERE id = old.panel_id AND size = 0;
END;
`;
