export default `
-- With neither a project nor a person, a notification is for the workstation's owner.
CREATE TABLE notifications (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id INTEGER REFERENCES projects ON DELETE CASCADE,
  person_id INTEGER REFERENCES people ON DELETE CASCADE,
  title TEXT NOT NULL,
  detail TEXT,
  link TEXT,
  is_failure INTEGER NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX notifications_by_audience ON notifications (project_id, person_id);

CREATE TABLE notification_reads (
  notification_id INTEGER NOT NULL REFERENCES notifications ON DELETE CASCADE,
  person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
  PRIMARY KEY (notification_id, person_id)
) STRICT, WITHOUT ROWID;
`;
