export default `
-- Cases that agree in all that lists filter on share a bucket. A filter picks buckets, and a
-- count adds up their sizes, so neither reads more as cases pile up.
CREATE TABLE buckets (
  id INTEGER PRIMARY KEY,
  project_id INTEGER NOT NULL,
  rubric_id INTEGER NOT NULL REFERENCES rubrics ON DELETE CASCADE,
  standing TEXT NOT NULL,
  label TEXT NOT NULL,
  product TEXT NOT NULL,
  regrade TEXT NOT NULL,
  size INTEGER NOT NULL DEFAULT 0,
  UNIQUE (rubric_id, standing, label, product, regrade)
) STRICT;
CREATE INDEX buckets_by_project ON buckets (project_id);

CREATE TABLE cases (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
  external_id TEXT NOT NULL,
  rubric_id INTEGER NOT NULL,
  bucket_id INTEGER NOT NULL,
  revision INTEGER NOT NULL,
  -- The label that counts. It may belong to an earlier revision.
  label_id INTEGER,
  -- The latest judgments of the current revision.
  product_id INTEGER,
  regrade_id INTEGER,
  created_at INTEGER NOT NULL,
  UNIQUE (project_id, external_id)
) STRICT;
CREATE INDEX cases_by_bucket ON cases (bucket_id);
CREATE INDEX cases_by_label ON cases (rubric_id, label_id) WHERE label_id IS NOT NULL;

CREATE TABLE revisions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id INTEGER NOT NULL,
  case_id INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
  revision INTEGER NOT NULL,
  rubric_id INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  -- Context and renders may change later, since neither alters what was labelled.
  context TEXT,
  renders TEXT,
  parts TEXT NOT NULL,
  UNIQUE (case_id, revision)
) STRICT;

CREATE TABLE judgments (
  id INTEGER PRIMARY KEY,
  project_id INTEGER NOT NULL,
  revision_id INTEGER NOT NULL REFERENCES revisions ON DELETE CASCADE,
  source TEXT NOT NULL CHECK (source IN ('product', 'regrade')),
  rubric_version INTEGER NOT NULL,
  verdict TEXT NOT NULL CHECK (verdict IN ('pass', 'fail')),
  created_at INTEGER NOT NULL,
  model TEXT,
  reasons TEXT NOT NULL
) STRICT;
CREATE INDEX judgments_by_revision ON judgments (revision_id, source, rubric_version, verdict);

-- The row id is the case's. Cases past indexed_through are still to be added.
CREATE VIRTUAL TABLE search USING fts5 (text, content = '', columnsize = 0, tokenize = "unicode61 remove_diacritics 2 categories 'L* N* Co M* So'");
-- Any higher, and new cases could make a requested merge stop before it is done.
INSERT INTO search (search, rank) VALUES ('usermerge', 2);
CREATE VIRTUAL TABLE search_words USING fts5vocab (search, instance);
CREATE TABLE search_progress (indexed_through INTEGER NOT NULL) STRICT;
INSERT INTO search_progress VALUES (0);
`;
