import { answerTasks, connectToWrite } from '#platform/store/side-port.ts';
import { Writer } from '#platform/store/writer.ts';
import { indexBatch } from './entries.ts';

const connection = connectToWrite();
const writer = new Writer(connection);
const inTransaction = connection.transaction((characters: number) => indexBatch(writer, characters));
answerTasks(connection, (characters: number) => inTransaction.immediate(characters));
