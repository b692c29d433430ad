import { answerTasks, connectToWrite } from '#platform/store/side-port.ts';
import { Writer } from '#platform/store/writer.ts';
import { indexBatch, indexedThrough } from './entries.ts';
import { BUSY_FAN_IN, mergeCommands } from './segments.ts';

/** A number is the weight of the batch to index. */
export type IndexTask = number | 'rebuild';

const REBUILT_AT_ONCE = 1_000_000;
/** Enough to keep pace with the batches, or FTS5 would in the end merge a whole level in one write. */
const MERGED_PAGES = 192;

const connection = connectToWrite();
const writer = new Writer(connection);

function indexNext(weight: number): boolean {
  if (!indexBatch(writer, weight)) return false;
  for (const sql of mergeCommands(BUSY_FAN_IN, MERGED_PAGES)) writer.run(sql);
  return true;
}

function rebuild(): void {
  const through = indexedThrough(writer);
  writer.run("INSERT INTO search (search) VALUES ('delete-all')");
  writer.run('UPDATE search_progress SET indexed_through = 0');
  while (indexedThrough(writer) < through && indexNext(REBUILT_AT_ONCE));
}

const inTransaction = connection.transaction((task: IndexTask) =>
  task === 'rebuild' ? rebuild() : indexNext(task),
);
answerTasks(connection, (task: IndexTask) => void inTransaction.immediate(task));
