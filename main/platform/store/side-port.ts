import { parentPort, workerData } from 'node:worker_threads';
import { connect, type Connection } from './connection.ts';

export type SideAnswer<Result> = { result: Result } | { message: string; code?: string };

/** For a thread that takes turns among the store's writes. */
export function connectToWrite(): Connection {
  const connection = connect(workerData as string);
  // The store asks for checkpoints itself.
  connection.pragma('wal_autocheckpoint = 0');
  // Waiting here for another process would keep this one's labels waiting too.
  connection.pragma('busy_timeout = 1');
  return connection;
}

/** The far end of a `SideThread`. Answers each task in turn, and closes the connection when told to end. */
export function answerTasks<Task, Result>(connection: Connection, perform: (task: Task) => Result): void {
  const port = parentPort!;
  function answerTo(task: Task): SideAnswer<Result> {
    try {
      return { result: perform(task) };
    } catch (error) {
      const { message, code } = error as Error & { code?: string };
      return { message, code };
    }
  }
  port.on('message', (task: Task | null) => {
    if (task !== null) return port.postMessage(answerTo(task));
    connection.close();
    port.close();
  });
  port.postMessage('ready');
}
