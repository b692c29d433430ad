// Asks a trivial question every few milliseconds until told to stop, and sends back how long each
// answer took. It has a thread to itself, so that the benchmark's own work is not counted.
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { connect } from './load.ts';
import { elapsed } from './measure.ts';

await using probe = connect(workerData.url, workerData.headers);
const ask = () => elapsed(() => probe.send('/api/app/keymap'));
const stopped = new AbortController();
const port = parentPort!.once('message', () => stopped.abort());
await ask();
port.postMessage('ready');
const waits: number[] = [];
for (; !stopped.signal.aborted; await sleep(3)) waits.push(await ask());
port.postMessage(waits);
