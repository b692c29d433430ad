import { parentPort, workerData } from 'node:worker_threads';
import { connect } from './connection.ts';
import type { SideAnswer, SideTask } from './side-thread.ts';

const port = parentPort!;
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

function perform(task: SideTask): SideAnswer {
  try {
    if (task !== 'checkpoint') return { changes: connection.transaction(runEach).immediate(task) };
    connection.pragma('wal_checkpoint(PASSIVE)');
    return { changes: 0 };
  } catch (error) {
    const { message, code } = error as Error & { code: string };
    return { message, code };
  }
}

port.on('message', (task: SideTask | null) => {
  if (task !== null) return port.postMessage(perform(task));
  connection.close();
  port.close();
});
port.postMessage('ready');
