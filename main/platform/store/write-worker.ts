import { answerTasks, connectToWrite } from './side-port.ts';

/** Statements are run as one transaction. */
export type WriteTask = 'checkpoint' | readonly string[];

const connection = connectToWrite();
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
