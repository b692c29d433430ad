// From a labelling key to the next model or structure, beside a fresh stock viewer for the same file.
import { setTimeout as pause } from 'node:timers/promises';
import { filePart, logParts } from '../support/spatial.ts';
import { type Figure, median, percentile } from './measure.ts';
import { timeStockViewers } from './stock-viewers.ts';
import { FILES, startSession } from './viewer-session.ts';

/** A brisk reviewer's look at each case, during which the next ones are prepared. */
const LOOK_MS = 1000;
/** The files come round this often, for enough keys to have a 95th percentile. */
const ROUNDS = 3;

/**
 * Runs in the page. Labels the case, waits for the next one's picture, then turns it at once and
 * waits for the turned picture. Each moment is the frame that paints it.
 */
async function labelAndTurn() {
  const press = (key, code, shiftKey = false) =>
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key, code, shiftKey, bubbles: true }));
  const shownId = () => document.querySelector('article[data-case-id]')?.dataset.caseId;
  const canvas = () => document.querySelector('[data-viewer][data-state=ready] canvas');
  const before = shownId();
  await new Promise(requestAnimationFrame);
  const start = performance.now();
  let frames = 0;

  async function until(isSo) {
    do {
      await new Promise(requestAnimationFrame);
      frames += 1;
    } while (!isSo());
    return { frames, ms: performance.now() - start };
  }

  press('p', 'KeyP');
  const next = await until(() => shownId() !== before);
  const picture = canvas() ? next : await until(canvas);
  let isRedrawn = false;
  new MutationObserver(() => (isRedrawn = true)).observe(canvas(), { attributeFilter: ['width'] });
  press('ArrowRight', 'ArrowRight', true);
  const turned = await until(() => isRedrawn);
  const size = { width: canvas().clientWidth, height: canvas().clientHeight };
  return { id: shownId(), next: next.ms, picture: picture.ms, turned: turned.ms, size };
}

async function* compare(noun, files): AsyncGenerator<Figure> {
  await using session = await startSession();
  const { api, page, browser } = session;
  const parts = await Promise.all(files.map((file) => filePart(api, file)));
  for (let round = 0; round < ROUNDS; round++)
    for (const part of parts) await logParts(api, `${round} ${part.name}`, [part]);
  await session.openQueue();
  await page.waitForSelector('[data-viewer][data-state=ready]');

  const steps = [];
  while (steps.length < ROUNDS * files.length - 1) {
    await pause(LOOK_MS);
    steps.push(await page.evaluate(labelAndTurn));
  }
  await page.close();
  const [, ...stockTimes] = await timeStockViewers(browser, [files[0], ...files], steps[0].size);
  const placeOf = ({ id }) => files.findIndex(({ name }) => name === id.slice(id.indexOf(' ') + 1));
  const stock = steps.map((step) => stockTimes[placeOf(step)]);

  const inFrames = (key, share) =>
    percentile(
      steps.map((step) => step[key] / (1000 / 60)),
      share,
    );
  const label = `${noun} (${FILES.source})`;
  yield {
    name: `Key to the next case, p95, ${label}`,
    unit: 'frames',
    assay: inFrames('next', 0.95),
    atMost: 2,
  };
  yield {
    name: `Key to its picture, median, ${label}`,
    unit: 'frames',
    assay: inFrames('picture', 0.5),
    atMost: 3,
  };
  yield {
    name: `Key to its picture, p95, ${label}`,
    unit: 'frames',
    assay: inFrames('picture', 0.95),
    atMost: 3,
  };
  const turned = steps.map((step) => step.turned);
  yield {
    name: `Key to a turned picture, median, ${label}`,
    unit: 'ms',
    assay: median(turned),
    baseline: median(stock),
    atMost: 1 / 3,
  };
  const ratios = turned.map((time, index) => time / stock[index]);
  const worst = ratios.indexOf(Math.max(...ratios));
  yield {
    name: `The same at its worst, ${files[placeOf(steps[worst])].name}`,
    unit: 'ms',
    assay: turned[worst],
    baseline: stock[worst],
    atMost: 1 / 3,
  };
}

export default async function* (): AsyncGenerator<Figure> {
  yield* compare('models', FILES.models);
  yield* compare('structures', FILES.structures);
}
