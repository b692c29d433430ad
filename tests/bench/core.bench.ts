import { setTimeout as sleep } from 'node:timers/promises';
import { serveAssay } from '#tests/support/command.ts';
import { freshAssay, freshFloor, serveFloor } from './floor.ts';
import { connectWithKey, postAll } from './load.ts';
import { type Figure, median, residentMebibytes, sideBySide, timeEach } from './measure.ts';
import { seededBatches, seededCase, VOCABULARY } from './seeded-cases.ts';

const STORED = 10_000;
const LOGGED = 20_000;

export default async function* (): AsyncGenerator<Figure> {
  yield* logging();
  yield* reviewing();
}

async function* logging() {
  await using assay = await freshAssay();
  await using floor = await freshFloor();

  const singly = async (server, round) => {
    const bodies = Array.from({ length: LOGGED }, (_, index) =>
      JSON.stringify(seededCase(round * LOGGED + index)),
    );
    return LOGGED / (await postAll(server, '/api/v1/cases', bodies, 32));
  };
  yield {
    name: 'Cases a second, 32 connections',
    unit: '/s',
    atLeast: 0.5,
    ...(await sideBySide(assay, floor, singly)),
  };

  const batched = async (server, round) =>
    LOGGED /
    (await postAll(server, '/api/v1/cases/batch', [...seededBatches((round + 10) * LOGGED, LOGGED)], 4));
  yield {
    name: 'Cases a second, batches of 100',
    unit: '/s',
    atLeast: 0.5,
    ...(await sideBySide(assay, floor, batched)),
  };
}

async function* reviewing() {
  await using assay = await freshAssay();
  await using floor = await freshFloor();
  for (const server of [assay, floor])
    await postAll(server, '/api/v1/cases/batch', seededBatches(0, STORED), 2);

  const calls: [name: string, atMost: number, request: (index: number) => [string, string?]][] = [
    [
      'Save a label',
      2.5,
      (index) => [
        `/api/v1/cases/ticket-${(index * 7919) % STORED}/labels`,
        JSON.stringify({ verdict: index % 3 ? 'pass' : 'fail' }),
      ],
    ],
    ['First page', 6, () => ['/api/v1/cases?limit=50']],
    ['Filtered page', 6, () => ['/api/v1/cases?limit=50&rubric=support&label=fail']],
    ['Search', 10, (index) => [`/api/v1/cases?limit=50&q=${VOCABULARY[6 + (index % 200)]}`]],
  ];
  for (const [name, atMost, request] of calls) {
    const time = async (server, round) => {
      await using client = connectWithKey(server);
      return median(await timeEach(500, (index) => client.send(...request(round * 500 + index))));
    };
    yield { name: `${name}, 10,000 stored`, unit: 'ms', atMost, ...(await sideBySide(assay, floor, time)) };
  }

  await Promise.all([assay.stop(), floor.stop()]);
  const starters = [
    { ...assay, serve: serveAssay },
    { ...floor, serve: serveFloor },
  ] as const;
  yield {
    name: 'Start to first answer',
    unit: 'ms',
    atMost: 3,
    ...(await sideBySide(...starters, timeStart, 5)),
  };
  yield {
    name: 'Idle memory, no window',
    unit: 'MiB',
    atMost: 2,
    ...(await sideBySide(...starters, idleMemory, 1)),
  };
}

async function answering({ serve, data, key }) {
  const server = await serve(data);
  await using client = connectWithKey({ url: server.url, key });
  await client.send('/api/v1/cases');
  return server;
}

async function timeStart(starter) {
  const start = performance.now();
  const server = await answering(starter);
  const milliseconds = performance.now() - start;
  await server.stop();
  return milliseconds;
}

async function idleMemory(starter) {
  const server = await answering(starter);
  await sleep(12_000);
  const mebibytes = residentMebibytes(server.pid);
  await server.stop();
  return mebibytes;
}
