import { serveAssay } from '../support/command.ts';
import { clip, colourAt, imagePart, partsCase, solidPng, upload } from '../support/media.ts';
import { generatedModels } from '../support/model-files.ts';
import { expect, expectAccessible, test } from '../support/page.ts';
import {
  countingLabels,
  expectOnScreen,
  labelsOf,
  logCases,
  onScreen,
  openQueue,
  reasonField,
} from '../support/reviewing.ts';
import { logEach } from '../support/spatial.ts';
import { generatedStructures } from '../support/structure-files.ts';

const SAVING = '**/api/app/labels';

async function whileBack({ data, url }, work) {
  const restarted = await serveAssay(data, ['--port', new URL(url).port]);
  await work().finally(() => restarted.stop());
}

async function deleteCase(page, url, externalId) {
  const { projects } = await (await page.request.get(`${url}/api/app/me`)).json();
  await page.request.post(`${url}/api/app/case-deletions`, {
    headers: { 'x-assay-project': String(projects[0].id) },
    data: { externalIds: [externalId] },
  });
}

test('ten labels given while the server is away are saved once each', async ({ page, assay }) => {
  await logCases(assay.api, 12);
  await openQueue(page, assay.url);
  await assay.stop();
  await page.keyboard.type('p1p1p1p1p1');
  await expectOnScreen(page, 'case-1');
  await expect(page.getByText('10 labels waiting')).toBeVisible();

  await whileBack(assay, async () => {
    await expect(page.getByText('waiting to be saved')).toBeHidden({ timeout: 15_000 });
    for (let index = 2; index < 12; index++) {
      expect(await labelsOf(assay.api, `case-${index}`)).toMatchObject([
        { verdict: index % 2 ? 'pass' : 'fail', queue: 'newest' },
      ]);
    }
  });
});

test('undo after a reload shows its case with the server away, and its return moves nothing', async ({
  page,
  assay,
}) => {
  await logCases(assay.api, 3);
  await openQueue(page, assay.url);
  await page.keyboard.press('p');
  await expect.poll(() => countingLabels(assay.api)).toEqual(['case-2 pass']);
  await page.reload();
  await expectOnScreen(page, 'case-1');
  await assay.stop();
  await page.keyboard.press('u');
  await expectOnScreen(page, 'case-2');
  await page.keyboard.type('fHalf of');

  await whileBack(assay, async () => {
    await expect(page.getByText('3 left')).toBeVisible();
    await expect(page.getByText('waiting to be saved')).toBeHidden();
    await expect(reasonField(page)).toHaveValue('Half of');
    await page.keyboard.type(' a reason\n');
    await expect
      .poll(() => labelsOf(assay.api, 'case-2'))
      .toMatchObject([{ verdict: 'pass' }, { reason: 'Half of a reason' }]);
  });
});

test('media is held ahead for an outage, and a case without its media takes no label', async ({
  page,
  assay,
}) => {
  const { api, url } = assay;
  const huge = Buffer.concat([clip('vp9.webm'), Buffer.alloc(101 * 1024 * 1024)]);
  const video = async (bytes) => ({ type: 'video', role: 'clip', url: await upload(api, bytes, 'a.webm') });
  await api.post('/api/v1/cases', partsCase('too large', await video(huge)));
  const held = await video(clip('vp9.webm'));
  await api.post('/api/v1/cases', partsCase('clip', held));
  for (let index = 0; index < 8; index++) {
    const picture = await upload(api, await solidPng('red', 64 + index));
    await api.post('/api/v1/cases', partsCase(`case-${index}`, imagePart(picture)));
  }
  const clipRead = page.waitForEvent('requestfinished', (request) =>
    request.url().includes(`file?url=${encodeURIComponent(held.url)}`),
  );
  await openQueue(page, url);
  await clipRead;
  await assay.stop();

  for (let index = 7; index >= 0; index--) {
    await expectOnScreen(page, `case-${index}`);
    await expect.poll(() => colourAt(onScreen(page))).toBe('red');
    await page.keyboard.press('p');
  }
  await expect.poll(() => page.locator('video').evaluate((each) => each.videoWidth)).toBeGreaterThan(0);
  await page.keyboard.press('p');
  await expect(page.getByText('Waiting for Assay')).toBeVisible();
  await page.keyboard.type('p1fNot seen\n');
  await expect(page.getByText('9 labels waiting')).toBeVisible();

  await whileBack(assay, async () => {
    await expectOnScreen(page, 'too large');
    await expect(page.getByText('waiting to be saved')).toBeHidden();
    await expect(reasonField(page)).toHaveValue('Not seen');
    expect(await labelsOf(api, 'too large')).toEqual([]);
  });
});

test('models and structures far ahead are drawn in an outage, with their decoders', async ({
  page,
  assay,
}) => {
  const compressed = (await generatedModels()).filter(({ name }) => /draco|ktx2/.test(name));
  const files = [generatedStructures()[0], ...compressed];
  await logEach(assay.api, files);
  await logCases(assay.api, 5);
  let filesRead = 0;
  page.on('requestfinished', (request) => request.url().includes('/media/file?') && filesRead++);
  await openQueue(page, assay.url);
  await expect.poll(() => filesRead).toBe(files.length);
  await assay.stop();

  await page.keyboard.type('ppppp');
  for (const { name } of files.toReversed()) {
    await expectOnScreen(page, name);
    await expect(onScreen(page).locator('[data-viewer]')).toHaveAttribute('data-state', 'ready');
    await page.keyboard.press('p');
  }
});

test('labels and undos survive a reload, lost answers and a second tab, in order', async ({
  page,
  context,
  assay: { url, api },
}) => {
  await logCases(api, 4);
  await openQueue(page, url);
  await context.route(SAVING, async (route) => {
    await route.fetch();
    await route.abort();
  });
  await page.keyboard.type('fBe brief\npu1');
  await expect(page.getByText('4 changes waiting')).toBeVisible();
  await page.reload();
  await expectOnScreen(page, 'case-1');
  const second = await context.newPage();
  await second.goto(`${url}/cases`);
  await expect(second.getByText('4 changes waiting')).toBeVisible();

  await context.unrouteAll({ behavior: 'ignoreErrors' });
  for (const tab of [page, second]) await expect(tab.getByText('waiting to be saved')).toBeHidden();
  expect(await countingLabels(api)).toEqual(['case-3 fail', 'case-2 fail']);
  expect(await labelsOf(api, 'case-3')).toHaveLength(1);
  expect(await labelsOf(api, 'case-2')).toMatchObject([
    { verdict: 'pass', withdrawnAt: expect.any(String) },
    { verdict: 'fail', withdrawnAt: null },
  ]);
  expect((await api.get('/api/v1/rubrics/support')).body.version).toBe(2);
});

test('a label that the server refuses stays in view, and holds up no other', async ({
  page,
  assay: { url, api },
}) => {
  await logCases(api, 3);
  await openQueue(page, url);
  await deleteCase(page, url, 'case-2');
  await page.keyboard.type('fHard-won reason\n');
  await expect(page.getByRole('region', { name: 'Last label' })).toContainText(
    /Not saved: case-2.*was not found/,
  );
  await expect(page.getByRole('list', { name: 'Rules' }).getByRole('listitem')).toHaveCount(2);
  await expect(page.getByText('0 labelled')).toBeVisible();
  await page.keyboard.press('p');
  await expect.poll(() => countingLabels(api)).toEqual(['case-1 pass']);
  await page.reload();
  await page.getByRole('button', { name: '1 label not saved' }).click();
  await expect(page.getByRole('dialog')).toContainText(/Hard-won reason.*was not found/);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Discard' }).click();
  await expect(page.getByText('not saved')).toBeHidden();
});

test('undoing a refused label leaves nothing to save, and gives its reason back', async ({
  page,
  assay: { url, api },
}) => {
  await logCases(api, 2);
  await openQueue(page, url);
  await deleteCase(page, url, 'case-1');
  await page.keyboard.type('fToo late\n');
  await expect(page.getByRole('button', { name: '1 label not saved' })).toBeVisible();
  await page.keyboard.press('u');
  await expect(reasonField(page)).toHaveValue('Too late');
  await expect(page.getByText('not saved')).toBeHidden();
});
