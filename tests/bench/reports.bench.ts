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
import { elapsed, type Figure, median, percentile, timeEach } from './measure.ts';

const LABELS = 100_000;
const LATENCY_MS = 200;
const CONCURRENCY = 16;
const REGRADED = 640;

/** The product's confusion counts for the latest labels, with nothing frozen or kept. */
const BARE_QUERY = `
  SELECT l.verdict AS label, (
    SELECT verdict FROM judgments WHERE revision_id = l.revision_id AND source = 'product' AND rubric_version = 1
  ) AS product, count(*)
  FROM (SELECT label_id FROM cases WHERE rubric_id = 1 AND label_id IS NOT NULL ORDER BY label_id DESC LIMIT ${LABELS}) c
  JOIN labels l ON l.id = c.label_id GROUP BY 1, 2`;

/** Cases are labelled in a shuffled order, as the random queue has them. */
async function seed(platform) {
  const { store } = platform;
  const projectId = findProjectId(store, 'Bench');
  const random = seededRandom(1);
  const verdict = () => (random() < 0.3 ? 'fail' : 'pass');
  const records = await store.write(() =>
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

  const bare = median(await timeEach(5, () => platform.store.all(BARE_QUERY)));
  const column = median(await timeEach(5, () => start({ limit: LABELS })));
  yield {
    name: 'Product column, 100,000 labels, against the bare query',
    unit: 'ms',
    assay: column,
    baseline: bare,
    atMost: 3,
  };
  yield {
    name: 'Product column, 200 of them',
    unit: 'ms',
    assay: median(await timeEach(9, () => start({}))),
  };

  const freezing = start({ limit: LABELS });
  const whileFreezing = await labelDuring(freezing);
  const whileReading = await labelDuring(client.send(`${REPORTS}/${(await freezing).id}`));
  yield {
    name: 'A label while 100,000 are frozen, p95',
    unit: 'ms',
    assay: percentile(whileFreezing, 0.95),
    atMost: 17,
  };
  yield {
    name: 'A label while all 100,000 rows are read, p95',
    unit: 'ms',
    assay: percentile(whileReading, 0.95),
    atMost: 17,
  };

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

  const idle = median(await timeEach(1000, label));
  const { id } = await start({ limit: LABELS });
  const busy = median(await timeEach(1000, label));
  yield {
    name: 'A label while a report runs, against none',
    unit: 'ms',
    assay: busy,
    baseline: idle,
    atMost: 1.25,
  };
  const poll = median(await timeEach(50, () => client.send(`${REPORTS}/${id}`)));
  yield { name: 'A poll of that running report of 100,000', unit: 'ms', assay: poll, atMost: 17 };
}
