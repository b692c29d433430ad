// Labels cases on a thread of its own, so that the benchmark's other work delays no answer.
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { SUPPORT_RUBRIC } from '../support/client.ts';
import { connectWithKey } from './load.ts';
import { elapsed } from './measure.ts';
import { seededBatches } from './seeded-cases.ts';

const CASES = 1000;
const LABEL = JSON.stringify({ verdict: 'pass' });

await using client = connectWithKey(workerData);
await client.send('/api/v1/rubrics/support/versions', JSON.stringify(SUPPORT_RUBRIC));
for (const batch of seededBatches(0, CASES)) await client.send('/api/v1/cases/batch', batch);

let isStopped = false;
parentPort!.once('message', () => (isStopped = true)).postMessage('ready');
const waits: number[] = [];
do {
  waits.push(await elapsed(() => client.send(`/api/v1/cases/ticket-${waits.length % CASES}/labels`, LABEL)));
  await sleep(20);
} while (!isStopped);
parentPort!.postMessage(waits);
