// Memory over a long sitting of models, structures, clips and images. It reads /proc, so it needs Linux.
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { PAGE_V8_FLAGS } from '../../main/hosts/desktop/policy.ts';
import { PROJECT_ROOT } from '../support/files.ts';
import { clip, solidImage } from '../support/media.ts';
import { filePart, logParts, upload } from '../support/spatial.ts';
import { launchBareBrowser } from './bare-browser.ts';
import { type Figure, median } from './measure.ts';
import { FILES, startWorkstation } from './viewer-session.ts';

const CASES = 500;
/** Every file comes once in this many cases. What is held depends on the files open, so a figure is a round's median. */
const ROUND = 50;
const MIX = ['model', 'structure', 'video', 'model', 'structure', 'image'];
const LOOK_MS = 100;

/** Summed over all the browser's processes, workers and graphics included. */
async function mebibytesOf(browser) {
  const { processInfo } = await browser.send('SystemInfo.getProcessInfo');
  const statuses = processInfo.map(({ id }) => readFileSync(`/proc/${id}/status`, 'utf8')).join('');
  const total = (field) =>
    statuses.matchAll(new RegExp(`${field}:\\s+(\\d+)`, 'g')).reduce((sum, [, size]) => sum + size / 1024, 0);
  return { private: total('RssAnon'), resident: total('VmRSS') };
}

/** The files come round again, but more slowly than the viewers forget them. Every image and frame is new. */
async function logMixedCases(api) {
  const models = await Promise.all(FILES.models.map((file) => filePart(api, file)));
  const structures = await Promise.all(FILES.structures.map((file) => filePart(api, file)));
  const url = await upload(api, 'clip.webm', clip('vp9.webm'));
  let shade = 0;
  const newImage = async (width, height) =>
    upload(
      api,
      'image.png',
      await solidImage({ r: ++shade % 256, g: shade >> 8, b: 90 }, width, height)
        .png()
        .toBuffer(),
    );
  const inTurn = (parts) => () => parts[parts.push(parts.shift()) - 1];
  const next = {
    model: inTurn(models),
    structure: inTurn(structures),
    image: async () => ({ type: 'image', role: 'output', url: await newImage(2400, 1600) }),
    video: async () => {
      const frames = await Promise.all([1, 2, 3].map(() => newImage(1280, 720)));
      return { type: 'video', role: 'output', url, frames };
    },
  };
  for (let index = 0; index < CASES; index++)
    await logParts(api, `case-${index}`, [await next[MIX[index % MIX.length]]()]);
}

/** Runs in the page. Gives the id of the next case, once its picture is drawn. */
async function nextDrawn(last) {
  for (;;) {
    await new Promise(requestAnimationFrame);
    const article = document.querySelector('article[data-case-id]');
    const problem = article?.querySelector('[role=alert]');
    if (problem) throw new Error(problem.textContent);
    const isDrawn = article?.querySelector('[data-viewer]:not([data-state=loading]) canvas')?.width > 0;
    if (isDrawn && article.dataset.caseId !== last) return article.dataset.caseId;
  }
}

/** Runs in the page. Starts a worker on a viewer's script, and ends it as a viewer would. */
async function endWorker(script) {
  const moment = () => new Promise((resolve) => setTimeout(resolve, 3000));
  const worker = new Worker(script, { type: 'module' });
  await moment();
  worker.terminate();
  await moment();
}

async function* sitting(where: string, flags: string[]): AsyncGenerator<Figure> {
  await using assay = await startWorkstation();
  await logMixedCases(assay.api);
  await using browser = await launchBareBrowser(flags);
  await browser.goto(assay.signInUrl);
  await browser.goto(assay.queueUrl);
  await browser.send('Target.setDiscoverTargets', { discover: true, filter: [{ type: 'worker' }] });

  const samples = [];
  for (let last = ''; samples.length < CASES; await browser.pressLetter('p')) {
    last = await browser.evaluate(nextDrawn, last);
    await pause(LOOK_MS);
    samples.push(await mebibytesOf(browser));
  }

  const growth = (name, kind): Figure => {
    const sizes = samples.map((sample) => sample[kind]);
    return {
      name: `${name} at ${CASES} mixed cases (${FILES.source}), against that at ${ROUND}, ${where}`,
      unit: 'MiB',
      assay: median(sizes.slice(-ROUND)),
      baseline: median(sizes.slice(ROUND / 2, ROUND * 1.5)),
      atMost: 1.2,
    };
  };
  yield growth('Resident memory', 'resident');
  yield growth('Private memory', 'private');
  // A worker is only ever ended when its context is lost or it hangs.
  const ended = () => browser.events.filter(({ method }) => method === 'Target.targetDestroyed').length;
  const lost = ended();
  const [script] = globSync('assets/model-worker-*.js', { cwd: join(PROJECT_ROOT, 'dist/renderer') });
  await browser.evaluate(endWorker, `/${script}`);
  if (ended() !== lost + 1) throw new Error('The browser does not report the end of a worker');
  yield { name: 'WebGL contexts lost', unit: 'contexts', assay: lost, atMost: 0 };
}

export default async function* (): AsyncGenerator<Figure> {
  if (process.platform !== 'linux') return;
  yield* sitting("with the desktop app's flags", [`--js-flags=${PAGE_V8_FLAGS}`]);
  yield* sitting('in a plain browser', []);
}
