export default `
-- The people, besides the owner, who may run URL checks.
CREATE TABLE url_checkers (
  person_id INTEGER PRIMARY KEY REFERENCES people ON DELETE CASCADE,
  allowed_at INTEGER NOT NULL
) STRICT;

-- The models that failed before the logged one was tried, each with its own failure.
ALTER TABLE request_log ADD COLUMN passed_over TEXT NOT NULL DEFAULT '[]';
`;
