import { parentPort } from 'node:worker_threads';
import type { Connection } from './connection.ts';

export type SideAnswer<Result> = { result: Result } | { message: string; code?: string };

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
