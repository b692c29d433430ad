import { workerData } from 'node:worker_threads';
import { connect } from './connection.ts';
import { answerTasks } from './side-port.ts';

/** Statements are run as one transaction. */
export type WriteTask = 'checkpoint' | readonly string[];

const connection = connect(workerData as string);
// The store asks for checkpoints itself.
connection.pragma('wal_autocheckpoint = 0');
// Waiting here for another process would keep this one's labels waiting too.
connection.pragma('busy_timeout = 1');
const totalChanges = connection.prepare<[], number>('SELECT total_changes()').pluck();

function runEach(statements: readonly string[]): number {
  let before = 0;
  for (const sql of statements) {
    before = totalChanges.get()!;
    connection.exec(sql);
  }
  return totalChanges.get()! - before;
}

answerTasks(connection, (task: WriteTask): number => {
  if (task !== 'checkpoint') return connection.transaction(runEach).immediate(task);
  connection.pragma('wal_checkpoint(PASSIVE)');
  return 0;
});
