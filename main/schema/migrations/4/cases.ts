export default `
ALTER TABLE labels ADD COLUMN note TEXT;
`;
