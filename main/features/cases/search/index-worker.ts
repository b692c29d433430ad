import { answerTasks, connectToWrite } from '#platform/store/side-port.ts';
import { Writer } from '#platform/store/writer.ts';
import { indexBatch } from './entries.ts';
import { BUSY_FAN_IN, mergeCommands } from './segments.ts';

/** Enough to keep pace with the batches, or FTS5 would in the end merge a whole level in one write. */
const MERGED_PAGES = 192;

const connection = connectToWrite();
const writer = new Writer(connection);
const inTransaction = connection.transaction((weight: number) => {
  if (!indexBatch(writer, weight)) return;
  for (const sql of mergeCommands(BUSY_FAN_IN, MERGED_PAGES)) writer.run(sql);
});
answerTasks(connection, (weight: number) => inTransaction.immediate(weight));
