// A million cases. Queries are timed against their plain SQL, and the rest against 10,000 cases.
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import Sqlite from 'better-sqlite3';
import { chromium } from 'playwright-core';
import { openPlatform } from '#platform/platform.ts';
import { MIGRATIONS } from '#schema/migrations/index.ts';
import { testBrowser } from '#tests/support/browser.ts';
import { createKey, serveAssay } from '#tests/support/command.ts';
import { EVERY_PAGE } from '#tests/support/every-page.ts';
import { makeScratchFolder, removeFolder } from '#tests/support/files.ts';
import { signInAsOwner } from './floor.ts';
import { command, importArguments, writeTable } from './import-files.ts';
import { compareVersions, interactivePaths } from './interactive-paths.ts';
import { connect } from './load.ts';
import { longWork, untilIdle, watched } from './long-work.ts';
import { elapsed, type Figure, FRAME_MS, sideBySide } from './measure.ts';
import { PLAIN_QUERIES } from './plain-queries.ts';
import { PROJECT, seedWorkspace } from './workspace.ts';

const LARGE = Number(process.env.ASSAY_BENCH_CASES ?? 1_000_000);
const CALLS = 15;
const WITHIN_A_FRAME = new Set(['First page', 'Log a case', 'Save a label', 'Save a label from the page']);

async function seeded(size: number) {
  const data = makeScratchFolder();
  const platform = openPlatform({ data }, MIGRATIONS);
  const { picture } = await seedWorkspace(platform, size).finally(() => platform.close());
  return { data, size, picture, [Symbol.dispose]: () => removeFolder(data) };
}

async function served(workspace) {
  const server = await serveAssay(workspace.data);
  return {
    ...workspace,
    ...server,
    otherKey: await createKey(workspace.data, 'Other', 'log'),
    owner: await signInAsOwner(server),
    [Symbol.asyncDispose]: () => server.stop(),
  };
}

/** Some machines drop idle files from memory within seconds, which would time their disks instead. */
async function keepInMemory(side) {
  if (performance.now() - side.readAt < 5000) return;
  await finished(createReadStream(join(side.data, 'assay.db'), { highWaterMark: 2 ** 22 }).resume());
  side.readAt = performance.now();
}

export default async function* (): AsyncGenerator<Figure> {
  using smallData = await seeded(10_000);
  using largeData = await seeded(LARGE);
  const startAndStop = async ({ data }) => {
    let server;
    return elapsed(async () => (server = await serveAssay(data))).finally(() => server.stop());
  };
  yield { name: 'Start-up', unit: 'ms', ...(await sideBySide(largeData, smallData, startAndStop)) };

  await using small = await served(smallData);
  await untilIdle(small.pid);
  await using large = await served(largeData);
  yield* watched('Catch up after a start: index every case, and back up', large, () => untilIdle(large.pid));
  for (const side of [small, large]) side.reports = await compareVersions(side.owner, 200);
  for (const side of [small, large]) yield* queries(side);
  yield* routes(large, small);
  yield* pages(large, small);
  yield* commands(large, small);
  yield* longWork(large);
}

async function* queries(side) {
  await using client = connect(side.url, side.owner.headers);
  const database = new Sqlite(join(side.data, 'assay.db'), { readonly: true });
  for (const [name, [[path, body], sql]] of Object.entries(PLAIN_QUERIES)) {
    await keepInMemory(side);
    const statements = sql.split(';').map((each) => database.prepare(each));
    const ask = () => client.send(path, JSON.stringify(body));
    const read = () => statements.map((statement) => statement.all());
    const times = await sideBySide<() => unknown>(ask, read, elapsed, CALLS);
    yield {
      name: `${name}, ${side.size.toLocaleString('en')} cases`,
      unit: 'ms',
      atMost: 2,
      orWithin: FRAME_MS,
      ...times,
    };
  }
  database.close();
}

async function* routes(large, small) {
  await using largeClient = connect(large.url, large.owner.headers);
  await using smallClient = connect(small.url, small.owner.headers);
  for (const name of Object.keys(interactivePaths(small))) {
    for (const side of [small, large]) await keepInMemory(side);
    const caller = (side, client) => ({ client, requestOf: interactivePaths(side)[name] });
    const time = ({ client, requestOf }, call) => {
      const [path, body, method] = requestOf(call);
      const text = JSON.stringify(body);
      return elapsed(() => client.send(path, text, method));
    };
    const times = await sideBySide(caller(large, largeClient), caller(small, smallClient), time, CALLS);
    yield WITHIN_A_FRAME.has(name)
      ? { name, unit: 'ms', assay: times.assay, atMost: FRAME_MS }
      : { name, unit: 'ms', ...times };
  }
}

/** Runs in the page, before its own scripts. Notes when it last changed, once it has nothing left to fetch. */
function watchSettling() {
  const send = fetch;
  let [pending, changedAt] = [0, 0];
  globalThis.fetch = (...request) => {
    if (new Request(request[0]).url.includes('/events')) return send(...request);
    pending++;
    return send(...request).finally(() => pending--);
  };
  new MutationObserver(() => (changedAt = performance.now())).observe(document, {
    childList: true,
    subtree: true,
  });
  globalThis.settledAt = () =>
    pending === 0 && document.querySelector('h1') && performance.now() - changedAt > 400 && changedAt;
}

/** Pages of one suite, benchmark run or URL check read no cases, and are left out. */
const pagesOf = ({ reports: { a, b } }): Record<string, string> => ({
  ...Object.fromEntries(
    EVERY_PAGE.filter(({ path }) => !/:|sign-in/.test(path)).map(({ path }) => [path, path]),
  ),
  '/review': '/review?rubric=support',
  'a search': '/cases?q=refund',
  'a case': '/cases/ticket-503',
  'a rubric of 1,000 versions': '/rubrics/evolving',
  'its editor': '/rubrics/evolving/new',
  'a report': `/reports/${a}`,
  'a comparison': `/comparisons/${a}/${b}`,
});

async function* pages(large, small) {
  await using browser = await chromium.launch(testBrowser());
  for (const name of Object.keys(pagesOf(small))) {
    const time = async (side) => {
      await using context = await browser.newContext({
        extraHTTPHeaders: { cookie: side.owner.headers.cookie },
      });
      await context.addInitScript(watchSettling);
      const page = await context.newPage();
      await page.goto(side.url + pagesOf(side)[name], { waitUntil: 'commit' });
      for (;;) {
        await page.waitForTimeout(200);
        const settledAt = await page.evaluate(() => globalThis.settledAt());
        if (settledAt) return settledAt;
      }
    };
    yield { name: `Page, from cold: ${name}`, unit: 'ms', ...(await sideBySide(large, small, time)) };
  }
}

async function* commands(large, small) {
  const project = ['--project', PROJECT];
  const lines = {
    'key create': () => ['key', 'create', ...project],
    'sign-in': () => ['sign-in'],
    gate: () => ['gate', ...project, '--rubric', 'support', '--min-recall', '0'],
    'pack create, 200 cases': ({ data }) => [
      'pack',
      'create',
      join(data, 'bench.assaypack'),
      ...project,
      '--rubric',
      'renders',
      '--limit',
      '200',
    ],
    'export, a rare rubric': () => ['export', ...project, '--rubric', 'retired', '--format', 'csv'],
    'import, 1,000 rows': async ({ data, size }, round) =>
      importArguments(await writeTable(data, 'csv', 2 * size + 50_000 + 1000 * round, 1000)),
  };
  for (const [name, argsOf] of Object.entries(lines)) {
    for (const side of [small, large]) await keepInMemory(side);
    const time = async (side, round) => {
      const args = await argsOf(side, round);
      return elapsed(() => command(side.data, args));
    };
    yield { name: `Command: ${name}`, unit: 'ms', ...(await sideBySide(large, small, time, 5)) };
  }
  for (const name of ['doctor', 'compact'])
    yield* watched(`Command: ${name}`, large, () => command(large.data, [name]));
}
