export default `
-- A project's hold on a file in the media folder. Projects with the same content share the file.
CREATE TABLE media (
  project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
  sha256 TEXT NOT NULL,
  bytes INTEGER NOT NULL,
  name TEXT,
  -- What the content is, inside any gzip. Null when it gives no sign.
  format TEXT,
  gzip INTEGER NOT NULL,
  media_type TEXT NOT NULL,
  -- The external URIs of a glTF file, as a JSON array.
  uris TEXT,
  -- After this time the row goes, unless a link names it. Null while one is known to.
  keep_until INTEGER,
  PRIMARY KEY (project_id, sha256)
) STRICT, WITHOUT ROWID;
CREATE INDEX media_by_hash ON media (sha256);
CREATE INDEX media_to_check ON media (keep_until) WHERE keep_until IS NOT NULL;

-- Each URL of a revision, and its stored copy.
CREATE TABLE media_links (
  revision_id INTEGER NOT NULL REFERENCES revisions ON DELETE CASCADE,
  url TEXT NOT NULL,
  project_id INTEGER NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('ready', 'waiting', 'failed')),
  sha256 TEXT,
  error TEXT,
  attempts INTEGER NOT NULL DEFAULT 0,
  due_at INTEGER,
  PRIMARY KEY (revision_id, url)
) STRICT, WITHOUT ROWID;
CREATE INDEX media_links_by_file ON media_links (project_id, sha256) WHERE sha256 IS NOT NULL;
CREATE INDEX media_links_due ON media_links (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX media_links_failed ON media_links (project_id, revision_id) WHERE state = 'failed';

CREATE TABLE media_totals (
  project_id INTEGER PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
  ready INTEGER NOT NULL DEFAULT 0,
  waiting INTEGER NOT NULL DEFAULT 0,
  failed INTEGER NOT NULL DEFAULT 0,
  bytes INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE media_hosts (
  project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
  host TEXT NOT NULL,
  PRIMARY KEY (project_id, host)
) STRICT, WITHOUT ROWID;

-- Files that some project let go. Each is removed from the disk if no other holds it.
CREATE TABLE media_trash (sha256 TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- Triggers, because cases and projects are deleted by cascade.
CREATE TRIGGER media_added AFTER INSERT ON media BEGIN
  INSERT INTO media_totals (project_id, bytes) VALUES (new.project_id, new.bytes)
    ON CONFLICT DO UPDATE SET bytes = bytes + new.bytes;
END;
CREATE TRIGGER media_removed AFTER DELETE ON media BEGIN
  UPDATE media_totals SET bytes = bytes - old.bytes WHERE project_id = old.project_id;
  INSERT INTO media_trash VALUES (old.sha256) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER media_link_added AFTER INSERT ON media_links BEGIN
  INSERT INTO media_totals (project_id, ready, waiting)
    VALUES (new.project_id, new.state = 'ready', new.state = 'waiting')
    ON CONFLICT DO UPDATE SET ready = ready + excluded.ready, waiting = waiting + excluded.waiting;
END;
CREATE TRIGGER media_link_moved AFTER UPDATE OF state ON media_links BEGIN
  UPDATE media_totals SET
    ready = ready + (new.state = 'ready') - (old.state = 'ready'),
    waiting = waiting + (new.state = 'waiting') - (old.state = 'waiting'),
    failed = failed + (new.state = 'failed') - (old.state = 'failed')
  WHERE project_id = new.project_id;
END;
CREATE TRIGGER media_link_removed AFTER DELETE ON media_links BEGIN
  UPDATE media_totals SET
    ready = ready - (old.state = 'ready'),
    waiting = waiting - (old.state = 'waiting'),
    failed = failed - (old.state = 'failed')
  WHERE project_id = old.project_id;
  UPDATE media SET keep_until = 0
  WHERE project_id = old.project_id AND sha256 = old.sha256 AND keep_until IS NULL;
END;
`;
