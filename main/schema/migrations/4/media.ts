export default `
-- All that the media store knows of a case: the file parts, whose resources a glTF model may name.
CREATE VIEW media_file_parts AS
  SELECT r.id AS revision_id, part.value ->> 'url' AS url, part.value AS part
  FROM revisions r, json_each(r.parts) part WHERE part.value ->> 'type' = 'file';
`;
