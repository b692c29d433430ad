export default `
-- The index is made again from the cases, in the background. Its row ids now fall as cases' ids rise.
DROP TABLE search_words;
DROP TABLE search;
CREATE VIRTUAL TABLE search USING fts5 (text, content = '', columnsize = 0, tokenize = "unicode61 remove_diacritics 2 categories 'L* N* Co M* So' tokenchars '\u0001'");
-- Merging is asked for, on another thread. FTS5 merges within a write only if that falls far behind.
INSERT INTO search (search, rank) VALUES ('automerge', 0), ('crisismerge', 64);
-- A word that fills four pages gets a skip list, so small pages give one to rarer words.
INSERT INTO search (search, rank) VALUES ('pgsz', 1000);
CREATE VIRTUAL TABLE search_words USING fts5vocab (search, instance);
UPDATE search_progress SET indexed_through = 0;
-- The newest case when segments of like size were last merged, and when all of them were.
ALTER TABLE search_progress ADD COLUMN tidied_through INTEGER NOT NULL DEFAULT 0;
ALTER TABLE search_progress ADD COLUMN merged_through INTEGER NOT NULL DEFAULT 0;
`;
