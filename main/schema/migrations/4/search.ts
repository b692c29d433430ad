export default `
-- The index is made again in the background, now with context, reasons and notes. Its row id is the case's.
DROP TABLE search_words;
DROP TABLE search;
DROP TABLE search_progress;
CREATE VIRTUAL TABLE search USING fts5 (text, content = '', contentless_delete = 1, tokenize = "unicode61 remove_diacritics 2 categories 'L* N* Co M* So'");
-- Any higher, and new cases could make a requested merge stop before it is done.
INSERT INTO search (search, rank) VALUES ('usermerge', 2);
-- Merging sixteen segments at once, not four, takes a quarter off the time to index a case.
INSERT INTO search (search, rank) VALUES ('automerge', 16), ('crisismerge', 64);

-- Cases whose entry in the index is missing or out of date.
CREATE TABLE search_backlog (case_id INTEGER PRIMARY KEY REFERENCES cases ON DELETE CASCADE) STRICT;
INSERT INTO search_backlog SELECT id FROM cases;
`;
