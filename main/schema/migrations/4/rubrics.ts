export default `
-- The number of the version that was edited to make this one. Null where that was never recorded.
ALTER TABLE rubric_versions ADD COLUMN parent_version INTEGER;
`;
