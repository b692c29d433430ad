// A browser signed in to a fresh workstation, for the viewers' benchmarks.
import { chromium } from '@playwright/test';
import { testBrowser } from '../support/browser.ts';
import { keyClient, SUPPORT_RUBRIC } from '../support/client.ts';
import { createKey, serveAssay } from '../support/command.ts';
import { hasCorpus, makeScratchFolder, removeFolder } from '../support/files.ts';
import { generatedModels } from '../support/model-files.ts';
import { corpusFiles } from '../support/spatial.ts';
import { generatedStructures } from '../support/structure-files.ts';

export const FILES = hasCorpus
  ? { source: 'corpus', models: corpusFiles('gltf'), structures: corpusFiles('structures') }
  : { source: 'generated', models: await generatedModels(), structures: generatedStructures() };

export async function startWorkstation() {
  const data = makeScratchFolder();
  const server = await serveAssay(data);
  const api = keyClient(server.url, await createKey(data, 'Bench'));
  await api.post('/api/v1/rubrics/support/versions', SUPPORT_RUBRIC);
  return {
    api,
    signInUrl: server.signInUrl,
    queueUrl: `${server.url}/review?rubric=support&queue=newest`,
    async [Symbol.asyncDispose]() {
      await server.stop();
      removeFolder(data);
    },
  };
}

export async function startSession() {
  const assay = await startWorkstation();
  const browser = await chromium.launch(testBrowser());
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.request.get(assay.signInUrl);
  return {
    api: assay.api,
    browser,
    page,
    openQueue: () => page.goto(assay.queueUrl),
    async [Symbol.asyncDispose]() {
      await browser.close();
      await assay[Symbol.asyncDispose]();
    },
  };
}
