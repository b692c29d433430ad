export default `
-- Browsers have shown these cookies to every other server on the host.
DELETE FROM sign_ins;

-- Hashed with the cookie, it gives the page's secret. Null for a program, whose cookie is enough.
ALTER TABLE sign_ins ADD COLUMN page_salt TEXT;
`;
