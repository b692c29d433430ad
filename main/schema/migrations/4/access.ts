export default `
-- Browsers have shown these cookies to every other server on the host.
DELETE FROM sign_ins;

-- Null for a program's sign-in, whose cookie is enough.
ALTER TABLE sign_ins ADD COLUMN page_secret_hash TEXT;
`;
