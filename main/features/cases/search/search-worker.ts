import { workerData } from 'node:worker_threads';
import Sqlite from 'better-sqlite3';
import { Reader } from '#platform/store/reader.ts';
import { answerTasks } from '#platform/store/side-port.ts';
import { Finder, type SearchTask } from './finder.ts';

const connection = new Sqlite(workerData as string, { readonly: true });
const finder = new Finder(new Reader(connection));
// One transaction, so that every step of a search sees the same cases.
answerTasks(
  connection,
  connection.transaction((task: SearchTask) => finder.find(task)),
);
