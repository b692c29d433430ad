// Logging, ten reviewers, reports and media together, on loopback. Takes the minutes to run for.
import { randomUUID } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openPlatform } from '#platform/platform.ts';
import { MIGRATIONS } from '#schema/migrations/index.ts';
import { loopbackSite } from '#tests/support/network.ts';
import { addModel } from '#tests/support/command.ts';
import { noisePng } from '#tests/support/media.ts';
import { mockModel, verdictReply } from '#tests/support/mock-model.ts';
import { addPerson } from '#tests/support/people.ts';
import { freshAssay, signInAsOwner } from './floor.ts';
import { whenReady } from './interactive-paths.ts';
import { connect, logSteadily } from './load.ts';
import { median, residentMebibytes } from './measure.ts';
import { seededCase } from './seeded-cases.ts';

const minutes = Number(process.argv[2] ?? 20);
const CASES_A_SECOND = 300;
const MOST_GROWTH = 1.15;
const MOST_WAL_MEBIBYTES = 64;

await using assay = await freshAssay();
await using judge = await mockModel(() => ({ ...verdictReply(), delayMs: 20 }));
await using mediaHost = await loopbackSite(async (_request, response) =>
  response.end(await noisePng(120, 90)),
);
await addModel(assay.data, 'judge', judge, '--judge');
const owner = await signInAsOwner(assay);
await owner.put('/api/app/projects/1/media-hosts', { hosts: [mediaHost.url] });

const platform = openPlatform({ data: assay.data }, MIGRATIONS);
const reviewers = await Array.fromAsync({ length: 10 }, (_, index) =>
  addPerson({ url: assay.url, platform, projectId: 1 }, `Reviewer ${index}`),
);
await platform.close();

const over = AbortSignal.timeout(minutes * 60_000);
const done = { labels: 0, reports: 0, images: 0 };
const memory: number[] = [];
let largestWal = 0;

/** Repeats a step until time is up. Any error ends the soak. */
async function repeat(person, pauseMs: number, step: (ask, round: number) => Promise<unknown>) {
  await using client = connect(assay.url, person.headers);
  const ask = async (path, body?) => {
    const answer = await client.send(path, body instanceof Buffer ? body : JSON.stringify(body));
    return path.includes('/media/file') ? answer : JSON.parse(answer.toString());
  };
  for (let round = 0; !over.aborted; await sleep(pauseMs)) await step(ask, round++);
}

const review = (reviewer) =>
  repeat(reviewer, 200, async (ask, round) => {
    const draw = {
      rubric: 'support',
      queue: 'random',
      holder: `tab-${reviewer.id}`,
      held: [],
      passedOver: [],
      want: 1,
    };
    for (const { externalId, revisionId } of (await ask('/api/app/review/hand', draw)).cases) {
      await ask('/api/app/labels', {
        uid: randomUUID(),
        externalId,
        revisionId,
        verdict: round % 4 ? 'pass' : 'fail',
        fromQueue: true,
      });
      done.labels++;
    }
    if (round % 20 === 0) await ask('/api/v1/cases?q=refund');
  });

async function report(ask) {
  if (done.labels === 0) return;
  await whenReady(owner, (await ask('/api/v1/rubrics/support/reports', {})).id);
  judge.calls.length = 0;
  done.reports++;
}

async function addMedia(ask, round) {
  const url =
    round % 2 ? `${mediaHost.url}/${round}.png` : (await ask('/api/v1/media', await noisePng(120, 90))).url;
  const logged = { ...seededCase(round), externalId: `render-${round}`, images: [{ role: 'render', url }] };
  const { revisionId } = await ask('/api/v1/cases', logged);
  await ask(`/api/app/media/file?${new URLSearchParams({ url, revision: revisionId, size: 'thumbnail' })}`);
  done.images++;
}

async function sample() {
  memory.push(residentMebibytes(assay.pid));
  largestWal = Math.max(largestWal, statSync(join(assay.data, 'assay.db-wal')).size / 2 ** 20);
}

const [logged] = await Promise.all([
  logSteadily(assay, 0, CASES_A_SECOND, over),
  ...reviewers.map(review),
  repeat(owner, 10_000, report),
  repeat(owner, 250, addMedia),
  repeat(owner, 2000, sample),
]);

const quarters = [0, 1, 2, 3].map((quarter) =>
  Math.round(median(memory.slice((quarter * memory.length) / 4, ((quarter + 1) * memory.length) / 4))),
);
const { count: stored } = (await owner.get('/api/app/case-count')).body;
const hasFaults = existsSync(join(assay.data, 'logs', 'assay.log'));
console.log({
  minutes,
  cases: stored,
  ...done,
  hasFaults,
  memoryByQuarterMiB: quarters,
  largestWalMiB: Math.round(largestWal),
});
if (
  stored !== logged + done.images ||
  hasFaults ||
  quarters[3] > quarters[1] * MOST_GROWTH ||
  largestWal > MOST_WAL_MEBIBYTES
) {
  process.exitCode = 1;
}
