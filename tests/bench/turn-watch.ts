// Loaded into a server before its own code. Keeps the most processor time that one turn of the core's
// event loop has taken, which leaves out waits for the disk or for a free core. Each connection to
// its socket is told that figure, and starts it afresh.
import { createServer } from 'node:net';
import { join } from 'node:path';
import { workerData } from 'node:worker_threads';

function usedMs() {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

const isCore = workerData?.port !== undefined;
if (isCore) {
  let before: number | undefined;
  let longest = 0;
  setInterval(() => {
    const now = usedMs();
    longest = Math.max(longest, now - (before ?? now));
    before = now;
  }, 1).unref();
  createServer((socket) => {
    socket.end(String(longest));
    longest = 0;
  })
    .listen(join(workerData.data, `turns-${process.pid}`))
    .unref();
}
