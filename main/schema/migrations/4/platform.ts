export default `
-- It names the lock file of the command that runs the job.
ALTER TABLE jobs RENAME COLUMN command_pid TO command_id;
`;
