export default `
-- An offer now outlives its case's next revision, since a label may still arrive for the one that was seen.
ALTER TABLE offers RENAME TO old_offers;
CREATE TABLE offers (
  case_id INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
  revision_id INTEGER NOT NULL,
  person_id INTEGER NOT NULL,
  project_id INTEGER NOT NULL,
  rubric_id INTEGER NOT NULL,
  holder TEXT NOT NULL,
  position INTEGER NOT NULL,
  queue TEXT NOT NULL,
  chance REAL NOT NULL,
  verdict_visible INTEGER NOT NULL,
  offered_at INTEGER NOT NULL,
  expires_at INTEGER NOT NULL,
  -- Another page has run dry, and asks its holder to give it up.
  is_wanted INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (case_id, revision_id, person_id)
) STRICT, WITHOUT ROWID;
INSERT INTO offers
SELECT case_id, revision_id, person_id, project_id, rubric_id, holder, position, queue, chance, verdict_visible,
  expires_at, expires_at, 0 FROM old_offers;
DROP TABLE old_offers;
CREATE INDEX offers_by_expiry ON offers (rubric_id, expires_at);

-- A JSON array of the names of the fields that blind queues show.
ALTER TABLE review_settings ADD COLUMN shown_fields TEXT NOT NULL DEFAULT '[]';
`;
