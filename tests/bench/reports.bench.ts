import { findProjectId } from '#features/access/index.ts';
import { addLabel, storeCase } from '#features/cases/index.ts';
import { openPlatform } from '#platform/platform.ts';
import { MIGRATIONS } from '#schema/migrations/index.ts';
import { seededRandom } from '#shared/statistics/index.ts';
import { textCase } from '#tests/support/client.ts';
import { mockModel, verdictReply } from '#tests/support/mock-model.ts';
import { ended, REPORTS } from '#tests/support/reports.ts';
import { freshAssay } from './floor.ts';
import { connectWithKey } from './load.ts';
import { elapsed, type Figure, FRAME_MS, median, percentile, timeEach } from './measure.ts';

const LABELS = 100_000;
const LATENCY_MS = 200;
const CONCURRENCY = 16;
const REGRADED = 640;

const PLAIN_COUNT = `
  SELECT label, product, regrade, seen, count(*) FROM report_rows
  WHERE report_id = (SELECT id FROM reports WHERE public_id = ?) GROUP BY 1, 2, 3, 4`;

const labelsDuring = (work: string, times: number[]): Figure => ({
  name: `A label while ${work}, p99`,
  unit: 'ms',
  assay: percentile(times, 0.99),
  atMost: 2 * FRAME_MS,
});

/** Cases are labelled in a shuffled order, as the random queue has them. */
async function seed(platform) {
  const { store } = platform;
  const projectId = findProjectId(store, 'Bench');
  const random = seededRandom(1);
  const verdict = () => (random() < 0.3 ? 'fail' : 'pass');
  const records = await store.write((tx) =>
    Array.from({ length: LABELS }, (_, index) => {
      const logged = textCase(`case-${index}`, undefined, {
        judgment: { rubricVersion: 1, verdict: verdict() },
      });
      return { record: storeCase(platform, tx, projectId, logged).record, turn: random() };
    }),
  );
  await store.write((tx) => {
    for (const { record } of records.sort((a, b) => a.turn - b.turn)) {
      addLabel(tx, record, { verdict: verdict(), reviewer: 'Bench' });
    }
  });
}

export default async function* (): AsyncGenerator<Figure> {
  await using assay = await freshAssay();
  await using client = connectWithKey(assay, 2);
  await using stack = new AsyncDisposableStack();
  const platform = stack.adopt(openPlatform({ data: assay.data }, MIGRATIONS), (opened) => opened.close());
  await seed(platform);
  // A search waits for the server to index the new cases.
  await client.send('/api/v1/cases?q=reply&limit=1');

  const start = async (options) =>
    JSON.parse(await client.send(`${REPORTS}?perCase=false`, JSON.stringify(options)));
  let labelled = 0;
  const label = () => client.send(`/api/v1/cases/case-${labelled++}/labels`, '{"verdict":"pass"}');
  async function labelDuring(work) {
    const times: number[] = [];
    let isDone = false;
    void work.finally(() => (isDone = true));
    while (!isDone) times.push(await elapsed(label));
    return times;
  }

  for (const limit of [200, LABELS]) {
    const time = median(await timeEach(5, () => start({ limit })));
    yield { name: `Product column, ${limit.toLocaleString('en')} labels`, unit: 'ms', assay: time };
  }

  const freezing = start({ limit: LABELS });
  const whileFreezing = await labelDuring(freezing);
  const whileReading = await labelDuring(client.send(`${REPORTS}/${(await freezing).id}`));
  yield labelsDuring('100,000 are frozen', whileFreezing);
  yield labelsDuring('all 100,000 rows are read', whileReading);

  await using judge = await mockModel({ ...verdictReply(), delayMs: LATENCY_MS });
  await judge.register(platform, { concurrency: CONCURRENCY });
  await ended(assay.api, await start({ limit: 1 }));
  const { createdAt, endedAt } = await ended(assay.api, await start({ limit: REGRADED }));
  yield {
    name: 'Regrade at 200 ms, against cases × latency ÷ concurrency',
    unit: 'ms',
    assay: Date.parse(endedAt) - Date.parse(createdAt),
    baseline: (REGRADED * LATENCY_MS) / CONCURRENCY,
    atMost: 1.15,
  };

  const { id } = await start({ limit: LABELS });
  yield labelsDuring('a report runs', await timeEach(1000, label));
  yield {
    name: 'A poll of that running report, against the plain SQL',
    unit: 'ms',
    assay: median(await timeEach(15, () => client.send(`${REPORTS}/${id}`))),
    baseline: median(await timeEach(15, () => platform.store.all(PLAIN_COUNT, id))),
    atMost: 2,
    orWithin: FRAME_MS,
  };
}
