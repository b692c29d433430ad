import { keyClient, SUPPORT_RUBRIC } from '../support/client.ts';
import { createKey, serveAssay } from '../support/command.ts';
import { makeScratchFolder, removeFolder } from '../support/files.ts';
import { expect, expectAccessible, test as base } from '../support/page.ts';
import { joinInBrowser } from '../support/people.ts';
import { expectOnScreen, idOnScreen, labelsOf, logCases, onScreen, openQueue } from '../support/reviewing.ts';

const test = base.extend<{ team }>({
  async team({ page, browser }, use) {
    const data = makeScratchFolder();
    const key = await createKey(data, 'Team');
    const server = await serveAssay(data, ['--lan', '--lan-host', '127.0.0.1']);
    const api = keyClient(server.url, key);
    await api.post('/api/v1/rubrics/support/versions', SUPPORT_RUBRIC);
    await page.request.get(server.signInUrl);
    const [sharedUrl] = server.shared.urls;
    const pages = [];
    for (const name of ['Reviewer A', 'Reviewer B']) {
      const theirs = await (await browser.newContext({ ignoreHTTPSErrors: true })).newPage();
      await joinInBrowser(page, server.url, theirs, name, 'reviewer', sharedUrl);
      pages.push(theirs);
    }
    await use({ api, ownerUrl: server.url, sharedUrl, pages });
    for (const theirs of pages) await theirs.context().close();
    await server.stop();
    removeFolder(data);
  },
});

test('two reviewers share a queue over HTTPS and settle a disagreement', async ({ page, team }) => {
  test.slow();
  const {
    api,
    sharedUrl,
    pages: [first, second],
  } = team;
  expect(sharedUrl).toMatch(/^https:/);
  await page.goto(`${team.ownerUrl}/review?rubric=support`);
  await page.getByRole('button', { name: 'Reviewing together' }).click();
  await page.getByLabel('Overlap').selectOption('100%');
  await expect(page.getByLabel('Overlap')).toHaveValue('1');
  await page.goto('about:blank');

  await logCases(api, 2);
  await openQueue(first, sharedUrl, 'random');
  await openQueue(second, sharedUrl, 'random');
  const [contested, agreed] = [await idOnScreen(first), await idOnScreen(second)];
  expect(contested).not.toBe(agreed);

  await first.keyboard.type('afSounds curt\n');
  await second.keyboard.press('p');
  await expectOnScreen(first, agreed);
  await expectOnScreen(second, contested);
  await expect(second.getByText('Sounds curt')).toHaveCount(0);
  await first.keyboard.press('p');
  await second.keyboard.press('p');
  await expect(second.getByText('Reviewer A disagrees')).toBeVisible();

  await expect(second.getByRole('link', { name: 'Run a report' })).toBeVisible();
  await second.goto(`${sharedUrl}/cases/${contested}`);
  await expect(second.getByText('so someone else settles it')).toBeVisible();

  await page.goto(`${team.ownerUrl}/review?rubric=support`);
  await page.getByRole('link', { name: 'Adjudication queue' }).click();
  await expect(onScreen(page)).toContainText('Sounds curt');
  await expectAccessible(page);
  await page.keyboard.press('2');
  await expect
    .poll(async () => (await api.get(`/api/v1/cases/${contested}`)).body)
    .toMatchObject({ standing: 'labelled', label: { verdict: 'fail', reviewer: 'Owner' } });
  expect((await labelsOf(api, contested)).map(({ queue }) => queue)).toEqual([
    'random',
    'overlap',
    'adjudication',
  ]);
  await first.getByRole('button', { name: 'Reviewing together' }).click();
  await expect(first.getByRole('row', { name: /Reviewer A and Reviewer B/ })).toContainText('50%');
});

test('two reviewers who race through one queue never label the same case', async ({ team }) => {
  const { api, sharedUrl, pages } = team;
  await logCases(api, 40);
  await Promise.all(
    pages.map(async (theirs, index) => {
      await openQueue(theirs, sharedUrl, 'random');
      const end = theirs.getByText('Nothing left in this queue');
      while (!(await end.isVisible())) await theirs.keyboard.press('p', { delay: [10, 150][index] });
    }),
  );
  const histories = () =>
    Promise.all(Array.from({ length: 40 }, (_, index) => labelsOf(api, `case-${index}`)));
  await expect.poll(async () => (await histories()).map(({ length }) => length)).toEqual(Array(40).fill(1));
});

test('a reviewer is told of a case labelled twice, and an admin of their own dispute', async ({
  page,
  assay: { url, api },
}) => {
  await logCases(api, 1);
  await openQueue(page, url);
  await api.post('/api/v1/cases/case-0/labels', { verdict: 'fail', reviewer: 'Kim' });
  await expect(onScreen(page)).toContainText('No longer in this queue');
  await page.keyboard.press('p');
  await expect(page.getByText('Kim labelled case-0 too')).toBeVisible();
  await page.getByRole('link', { name: 'Adjudication queue' }).click();
  await expect(onScreen(page)).toContainText('You are one of those who disagree');
});

test('the pairs of many reviewers come a page at a time', async ({ page, assay: { url, api } }) => {
  await logCases(api, 2);
  const names = Array.from({ length: 70 }, (_, index) => `R${index + 10}`);
  await Promise.all(
    names.map((reviewer) => api.post('/api/v1/cases/case-0/labels', { verdict: 'pass', reviewer })),
  );
  await openQueue(page, url);
  await page.getByRole('button', { name: 'Reviewing together' }).click();
  await expect(page.getByText('R10 and R11')).toBeVisible();
  await page.getByLabel('Next pairs').click();
  await expect(page.getByText('R78 and R79')).toBeAttached();
  await expect(page.getByText('R10 and R11')).toBeHidden();
});
