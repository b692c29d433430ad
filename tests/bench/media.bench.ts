// What media adds to logging, uploads beside a bare durable write, and large parts in the queue.
import { createHash, randomBytes } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as pause } from 'node:timers/promises';
import sharp from 'sharp';
import { httpClient, signInCookie } from '../support/client.ts';
import { clip, imagePart, noisePng, partsCase, solidPng, upload } from '../support/media.ts';
import { loopbackSite } from '../support/network.ts';
import { logParts } from '../support/spatial.ts';
import { freshAssay } from './floor.ts';
import { postAll } from './load.ts';
import { elapsed, type Figure, percentile, sideBySide } from './measure.ts';
import { VOCABULARY } from './seeded-cases.ts';
import { startSession } from './viewer-session.ts';

const LOGGED = 10_000;
const UPLOAD_MB = 128;
const REVIEWED = 24;
const LOOK_MS = 400;
const FRAME_MS = 1000 / 60;

export default async function* (): AsyncGenerator<Figure> {
  yield* storing();
  const words = (count, seed) =>
    Array.from(
      { length: count },
      (_, at) => VOCABULARY[(at * 31 + seed) % VOCABULARY.length] + (at % 60 ? ' ' : '\n'),
    ).join('');
  const photograph = sharp(await noisePng(400, 300)).resize(4000, 3000);
  yield* reviewing('96 KB of text', (_api, seed) => ({
    type: 'text',
    role: 'reply',
    text: words(30_000, seed).slice(0, 98_000),
  }));
  yield* reviewing('96 KB of JSON', (_api, seed) => ({
    type: 'json',
    role: 'rows',
    data: Array.from({ length: 2800 }, (_, id) => ({ id, seed, ok: [true] })),
  }));
  yield* reviewing('a 12-megapixel image', async (api, seed) =>
    imagePart(
      await upload(
        api,
        await photograph
          .clone()
          .jpeg({ quality: 60 + seed })
          .toBuffer(),
      ),
    ),
  );
  yield* reviewing('a clip', async (api) => ({
    type: 'video',
    role: 'clip',
    url: await upload(api, clip('vp9.webm')),
  }));
}

async function* storing() {
  await using assay = await freshAssay();
  // The links are only queued: nothing may be dialled.
  const owner = httpClient(assay.url, { cookie: await signInCookie(assay.signInUrl), origin: assay.url });
  const offline = await owner.put('/api/app/offline', { offline: true });
  if (offline.status !== 204) throw new Error(offline.text);

  let logged = 0;
  const rate = async (partFor) => {
    const bodies = Array.from({ length: LOGGED }, () =>
      JSON.stringify(partsCase(`case-${logged++}`, partFor(logged))),
    );
    return LOGGED / (await postAll(assay, '/api/v1/cases', bodies, 32));
  };
  const uploaded = await upload(assay.api, await solidPng('red'));
  const asText = (index) => ({ type: 'text', role: 'reply', text: `Reply number ${index}` });
  const parts = {
    'a link': (index) => imagePart(`https://cdn.example/${index}.png`),
    'an upload': () => imagePart(uploaded),
  };
  for (const [what, partFor] of Object.entries(parts)) {
    const name = `Cases a second naming ${what}, against text cases`;
    yield { name, unit: '/s', atLeast: 0.5, ...(await sideBySide(partFor, asText, rate)) };
  }

  await using bare = await loopbackSite(async (request, response) => {
    const hash = createHash('sha256');
    await pipeline(
      request.on('data', (chunk) => hash.update(chunk)),
      createWriteStream(join(assay.data, 'bare'), { flush: true }),
    );
    response
      .writeHead(201, { 'content-type': 'application/json' })
      .end(JSON.stringify({ url: hash.digest('hex') }));
  });
  const speed = async (api) => {
    const bytes = randomBytes(UPLOAD_MB * 1024 * 1024);
    return (1000 * UPLOAD_MB) / (await elapsed(() => upload(api, bytes)));
  };
  const name = `Upload of ${UPLOAD_MB} MB, against a bare hash and durable write`;
  yield { name, unit: 'MB/s', atLeast: 0.5, ...(await sideBySide(assay.api, httpClient(bare.url), speed)) };
}

/** Runs in the page: from the key until the frame that shows the next case, with its picture, is painted. */
async function labelAndWait(type) {
  const article = () => document.querySelector('article[data-case-id]');
  const before = article().dataset.caseId;
  const hasPicture = () => !['image', 'video'].includes(type) || article().querySelector('canvas')?.width > 0;
  await new Promise(requestAnimationFrame);
  const start = performance.now();
  document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'p', code: 'KeyP', bubbles: true }));
  do await new Promise(requestAnimationFrame);
  while (article().dataset.caseId === before || !hasPicture());
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}

async function* reviewing(what, partFor) {
  await using session = await startSession();
  const { api, page } = session;
  let part;
  for (let index = 0; index <= REVIEWED; index++)
    await logParts(api, `case-${index}`, [(part = await partFor(api, index))]);
  await session.openQueue();
  await page.waitForSelector('article[data-case-id]');
  await pause(5 * LOOK_MS);
  const times: number[] = [];
  while (times.length < REVIEWED) {
    await pause(LOOK_MS);
    times.push(await page.evaluate(labelAndWait, part.type));
  }
  const name = `Key to the next case painted, p95, ${what}`;
  yield { name, unit: 'frames', assay: percentile(times, 0.95) / FRAME_MS, atMost: part.url ? 3 : 2 };
}
