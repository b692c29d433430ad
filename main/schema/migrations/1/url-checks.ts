export default `
-- These belong to a person, not to a project.
CREATE TABLE url_services (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
  name TEXT NOT NULL,
  base_url TEXT NOT NULL
) STRICT;
CREATE INDEX url_services_by_person ON url_services (person_id);

CREATE TABLE url_checks (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  service_id INTEGER NOT NULL REFERENCES url_services ON DELETE CASCADE,
  page TEXT NOT NULL,
  criteria TEXT NOT NULL,
  every_minutes INTEGER,
  timeout_seconds INTEGER NOT NULL
) STRICT;
CREATE INDEX url_checks_by_service ON url_checks (service_id);

CREATE TABLE url_runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  check_id INTEGER NOT NULL REFERENCES url_checks ON DELETE CASCADE,
  job_id INTEGER,
  outcome TEXT NOT NULL DEFAULT 'running',
  created_at INTEGER NOT NULL,
  url TEXT NOT NULL,
  model TEXT,
  problem TEXT,
  rulings TEXT NOT NULL,
  remarks TEXT NOT NULL DEFAULT '[]',
  capture TEXT,
  -- Kept here, since everything in the media store belongs to a project.
  screenshot BLOB
) STRICT;
CREATE INDEX url_runs_by_check ON url_runs (check_id);
`;
