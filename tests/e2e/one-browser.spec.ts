import sharp from 'sharp';
import { httpClient, keyClient, SUPPORT_RUBRIC, textCase } from '#tests/support/client.ts';
import { createKey, runAssay } from '#tests/support/command.ts';
import { loopbackSite } from '#tests/support/network.ts';
import { expect, expectAccessible, test } from '#tests/support/page.ts';
import { TEST_PASSWORD } from '#tests/support/people.ts';

const heading = (page) => page.getByRole('heading', { level: 1 });

async function logPicture(api, externalId) {
  const create = { width: 64, height: 64, channels: 3, background: 'teal' } as const;
  const bytes = await sharp({ create }).png().toBuffer();
  const { url } = (await api.post('/api/v1/media?name=teal.png', bytes)).body;
  await api.post(
    '/api/v1/cases',
    textCase(externalId, '', { parts: [{ type: 'image', role: 'photo', url }] }),
  );
}

async function addOtherProject({ url, data }) {
  const other = keyClient(url, await createKey(data, 'Other'));
  await other.post('/api/v1/rubrics/support/versions', SUPPORT_RUBRIC);
  return other;
}

const mediaResponse = (page) =>
  page.waitForResponse((response) => /url=media%3A.*size=/.test(response.url()));

test('a link signs a browser in to everything, and what another port is sent grants nothing', async ({
  page,
  assay,
}) => {
  await logPicture(assay.api, 'a');
  await page.goto((await runAssay(['sign-in', '--data', assay.data])).stdout.trim());
  expect(page.url()).toBe(`${assay.url}/`);

  const picture = mediaResponse(page);
  expect((await page.goto(`${assay.url}/cases/a`))!.status()).toBe(200);
  expect((await picture).status()).toBe(200);
  await page.goto(`${assay.url}/cases`);
  await assay.api.post('/api/v1/cases', textCase('b', 'Logged while the page was open'));
  await expect(page.getByText('Logged while the page was open').first()).toBeVisible();

  // Where an earlier link led is still in the browser's history.
  await page.goto(`${assay.url}/#pageSecret=earlier`);
  await expect(page.getByRole('button', { name: 'Project: Test' })).toBeVisible();
  const refused = await page.request.get(`${assay.url}/api/v1/cases`);
  expect(await refused.text()).toContain('follow a sign-in link itself');

  const received: Record<string, string>[] = [];
  const site = await loopbackSite((request, response) => {
    received.push(request.headers);
    response.end();
  });
  await page.evaluate((address) => location.assign(address), site.url);
  await page.waitForURL(`${site.url}/`);
  await site.close();
  const [{ cookie, referer }] = received;
  expect([cookie, referer]).toEqual([expect.stringContaining('sign-in'), undefined]);
  const replay = httpClient(assay.url, { cookie, origin: assay.url, 'x-assay-project': '1' });
  expect((await replay.get('/api/v1/cases')).status).toBe(401);
  expect((await replay.post('/api/app/projects', { name: 'Forged' })).status).toBe(401);
});

test('a link opened in one window signs in those that wait, and disturbs none that is at work', async ({
  browser,
  assay,
}) => {
  await using context = await browser.newContext();
  const [waiting, other] = [await context.newPage(), await context.newPage()];
  const openLink = async () => other.goto((await runAssay(['sign-in', '--data', assay.data])).stdout.trim());
  await waiting.goto(`${assay.url}/settings/account`);
  await expect(heading(waiting)).toHaveText('Sign in to Assay');
  await openLink();
  await expect(waiting.getByText('This one')).toBeVisible();
  await waiting.getByLabel('Email').fill('half@typed');

  const refused: string[] = [];
  waiting.on('response', (response) => response.status() === 401 && refused.push(response.url()));
  await openLink();
  await expect(other.getByRole('button', { name: 'Project: Test' })).toBeVisible();
  await expect(waiting.getByLabel('Email')).toHaveValue('half@typed');
  expect(refused).toEqual([]);
});

test('signing in again returns a window to its own project', async ({ page, context, assay }) => {
  await addOtherProject(assay);
  const headers = { origin: assay.url };
  const account = { email: 'owner@example.com', password: TEST_PASSWORD };
  await page.request.patch(`${assay.url}/api/app/account`, { headers, data: { email: account.email } });
  await page.request.put(`${assay.url}/api/app/account/password`, {
    headers,
    data: { password: account.password },
  });
  for (const [window, id, name] of [
    [page, 2, 'Other'],
    [await context.newPage(), 1, 'Test'],
  ] as const) {
    await window.goto(`${assay.url}/review?rubric=support&project=${id}`);
    await expect(window.getByRole('button', { name: `Project: ${name}` })).toBeVisible();
  }

  await context.clearCookies();
  await page.reload();
  await page.getByLabel('Email').fill(account.email);
  await page.getByLabel('Password').fill(account.password);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Project: Other' })).toBeVisible();
});

test('seven windows on two projects share one stream, which outlives the window that held it', async ({
  page,
  context,
  assay,
}) => {
  const other = await addOtherProject(assay);
  let streams = 0;
  context.on('request', (request) => (streams += Number(request.url().includes('/api/app/events'))));
  const windows = [page, ...(await Promise.all(Array.from({ length: 6 }, () => context.newPage())))];
  for (const [index, window] of windows.entries()) {
    await window.goto(`${assay.url}/rubrics?project=${1 + (index % 2)}`);
    await expect(window.getByRole('link', { name: 'support' })).toBeVisible();
  }
  await other.post('/api/v1/rubrics/tone/versions', SUPPORT_RUBRIC);
  await expect(windows[5].getByRole('link', { name: 'tone' })).toBeVisible();
  expect(streams).toBe(1);

  await page.close();
  await assay.api.post('/api/v1/rubrics/safety/versions', SUPPORT_RUBRIC);
  await expect(windows[6].getByRole('link', { name: 'safety' })).toBeVisible();
  expect(streams).toBe(2);
});

test('a deleted project stops the page, and its drafts and images leave the browser', async ({
  page,
  assay,
}) => {
  const other = await addOtherProject(assay);
  await other.post('/api/v1/cases', textCase('theirs'));
  await logPicture(assay.api, 'ours');
  const picture = mediaResponse(page);
  await page.goto(`${assay.url}/review?rubric=support`);
  await (await picture).finished();
  await page.keyboard.press('f');
  await page.keyboard.type('A private thought');
  await page.keyboard.press('Escape');
  const stored = () => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  const pictureStatus = async () =>
    page.evaluate(async (address) => (await fetch(address)).status, (await picture).url());
  await page.evaluate(() => localStorage.setItem('assay.draft.1.2.theirs', 'Another project'));
  expect([await stored(), await pictureStatus()]).toEqual([expect.stringContaining('private thought'), 200]);

  await page.request.post(`${assay.url}/api/app/project-deletions`, {
    headers: { 'x-assay-project': '1' },
    data: { name: 'Test' },
  });
  await expect(heading(page)).toHaveText('This project was deleted');
  await page.keyboard.press('p');
  await expectAccessible(page);
  await expect.poll(stored).not.toMatch(/private thought|ours/);
  expect([await stored(), await pictureStatus()]).toEqual([expect.stringContaining('Another project'), 404]);

  await page.reload();
  await expect(heading(page)).toHaveText('This project was deleted');
  await page.getByRole('button', { name: 'Open Other' }).click();
  await expect(page.getByRole('button', { name: 'Project: Other' })).toBeVisible();
  expect((await other.get('/api/v1/cases/theirs')).body.label).toBeNull();
});
