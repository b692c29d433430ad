export default `
-- Endpoints belong to the workstation, and serve every project.
CREATE TABLE model_endpoints (
  id TEXT PRIMARY KEY,
  settings TEXT NOT NULL,
  sealed_key TEXT
) STRICT;
`;
