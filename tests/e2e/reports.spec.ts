import { readFileSync } from 'node:fs';
import { runAssay } from '../support/command.ts';
import { mockModel } from '../support/mock-model.ts';
import { expect, expectAccessible, test as base } from '../support/page.ts';
import { alike, keywordJudge, logLabelled, runReport } from '../support/reports.ts';

const test = base.extend<{ judge }>({
  async judge({ assay }, use) {
    await using judge = await mockModel(keywordJudge);
    const endpoint = ['--protocol', 'openai', '--base-url', judge.baseUrl, '--model', 'mock-1'];
    const prices = ['--input-cost', '300', '--output-cost', '1500'];
    await runAssay(['model', 'add', 'mock', ...endpoint, ...prices, '--judge', '--data', assay.data]);
    await assay.api.post('/api/v1/rubrics/support/versions', {
      instructions: 'Be fair.',
      rules: ['Never be RUDE'],
    });
    const judgedWith2 = (verdict) => (each) => ({ ...each, judgment: { rubricVersion: 2, verdict } });
    await logLabelled(assay.api, [
      ...alike(8, 'RUDE', 'fail').map(judgedWith2('fail')),
      ...alike(20, 'LATE', 'fail').map(judgedWith2('pass')),
      ...alike(40, 'fine', 'pass').map(judgedWith2('pass')),
    ]);
    await use(judge);
  },
});

test('a report is run and read by keyboard', async ({ page, assay, judge }) => {
  await page.goto(`${assay.url}/reports`);
  await expect(page.getByText('No reports yet')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Run report' })).toBeVisible();
  await page.keyboard.press('r');
  await expect(page.getByRole('dialog')).toContainText(
    /68 cases\. About [\d,]+ tokens on mock, for about \$/,
  );
  await expectAccessible(page);
  await page.keyboard.press('Enter');

  await expect(page.getByText('Both recalls are low')).toBeVisible();
  const regrade = page.getByRole('group', { name: 'Regrade' });
  await expect(regrade).toContainText('It caught 8 of 28 labelled fails');
  const rows = page.getByRole('table', { name: 'Cases' }).locator('tbody tr');
  await expect(rows).toHaveCount(50);
  await expectAccessible(page);
  await page.keyboard.press('Shift+ArrowRight');
  await expect(rows).toHaveCount(18);
  await regrade.getByRole('button', { name: '8 Caught' }).press('Enter');
  await expect(rows).toHaveCount(8);

  await page.keyboard.press('j');
  await expect(page.locator('article')).toHaveAttribute('data-case-id', 'RUDE-7');
  await page.keyboard.press('j');
  await expect(page.locator('article')).toHaveAttribute('data-case-id', 'RUDE-6');
  await expect(page.getByRole('dialog')).toContainText('It says RUDE');
  await page.getByRole('radio', { name: 'The case' }).press('ArrowRight');
  await expect(page.locator('article')).toContainText(
    judge.calls.find((call) => call.prompt.includes('RUDE 6')).prompt,
  );
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Export' }).press('Enter');
  const downloading = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'one HTML file' }).press('Enter');
  expect(readFileSync(await (await downloading).path(), 'utf8')).toContain('Both recalls are low');
});

test('a report says what it leaves out, and is run again as it was, at the cost of one', async ({
  page,
  assay,
  judge: _judge,
}) => {
  const { id } = await runReport(assay.api, { version: 1, limit: 30, where: 'label = "pass"' });
  await page.goto(`${assay.url}/reports/${id}`);
  await expect(page.getByText('the latest 30 of 40 labelled cases where label = "pass"')).toBeVisible();
  await page.getByRole('button', { name: 'Run again' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('The latest 30 of 40 labelled cases');
  const planning = page.waitForResponse(/report-plan(?!.*model=)/);
  await dialog.getByLabel('Judge', { exact: true }).selectOption('');
  const { inputTokens, outputTokens } = await (await planning).json();
  const tokens = Number((inputTokens + outputTokens).toPrecision(2)).toLocaleString('en');
  await expect(dialog).toContainText(`About ${tokens} tokens`);
  await dialog.getByRole('button', { name: 'take all' }).click();
  await dialog.getByRole('button', { name: 'Run report' }).click();
  await expect(page.getByText('· 40 labelled cases where label = "pass"')).toBeVisible();
});

test('a report whose judge failed advises Retry, which can use another judge', async ({
  page,
  assay,
  judge,
}) => {
  await using other = await mockModel(keywordJudge);
  const endpoint = ['--protocol', 'openai', '--base-url', other.baseUrl, '--model', 'mock-2'];
  await runAssay(['model', 'add', 'other', ...endpoint, '--data', assay.data]);
  judge.script = (call) => (call.prompt.includes('RUDE') ? keywordJudge(call) : 'garbage');
  await page.goto(`${assay.url}/reports/${(await runReport(assay.api)).id}`);
  await expect(page.getByText('no verdict on most cases, so Retry')).toBeVisible();
  await page.getByRole('button', { name: 'Retry 60 cases' }).click();
  await page.getByRole('dialog').getByLabel('Judge').selectOption('other');
  await expectAccessible(page);
  await page.getByRole('dialog').getByRole('button', { name: 'Retry', exact: true }).click();
  await expect(page.getByText('8 cases by mock, 60 cases by other')).toBeVisible();
});

test('a report is cancelled, and goes on from there', async ({ page, assay, judge }) => {
  judge.script = (call) => (call.index < 10 ? keywordJudge(call) : { fault: 'hang' });
  await page.goto(`${assay.url}/rubrics/support`);
  await page.getByRole('button', { name: 'Run report' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Run report' }).click();
  await expect(page.getByText('Regraded 10 of 68')).toBeVisible();
  await page.getByRole('button', { name: 'Cancel' }).click();
  const retry = page.getByRole('button', { name: 'Retry 58 cases' });
  await expect(retry).toBeVisible();
  judge.script = keywordJudge;
  await retry.click();
  await expect(page.getByRole('group', { name: 'Regrade' })).toContainText('mock · 68 cases');
});

test('a suggested version is compared, made current, and loses a rule in the ledger', async ({
  page,
  assay,
  judge,
}) => {
  await runReport(assay.api);
  const rules = ['Never be RUDE', 'Never be LATE'].map((text) => ({ text, from: [] }));
  judge.script = (call) =>
    call.system.includes('"summary"') ? { json: { summary: 'Lateness.', rules } } : keywordJudge(call);
  await page.goto(`${assay.url}/rubrics/support`);
  await expect(page.getByRole('img', { name: /Fail recall by version.*29%/ })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Suggest a better version' }).click();
  await page.getByRole('button', { name: 'Draft and measure' }).click();

  await expect(page.getByRole('heading', { name: 'Better', exact: true })).toBeVisible();
  await expect(page.locator('ins')).toHaveText('Never be LATE');
  await expect(page.getByRole('table', { name: 'Cases that flipped' })).toContainText('It says LATE');
  await expectAccessible(page);
  const current = async () => (await assay.api.get('/api/v1/rubrics/support')).body;
  expect((await current()).version).toBe(2);
  await page.getByRole('button', { name: 'Make current' }).click();
  await expect.poll(async () => (await current()).version).toBe(3);

  await page.goto(`${assay.url}/rubrics/support`);
  await page.getByRole('button', { name: 'Retire rule 1' }).click();
  await page.getByRole('dialog').getByLabel('Make current').check();
  await page.getByRole('button', { name: 'Save new version' }).click();
  await expect.poll(async () => (await current()).rules).toEqual(['Never be LATE']);
});

test('Overview estimates the true fail rate', async ({ page, assay, judge: _judge }) => {
  await page.goto(assay.url);
  await expect(page.getByText('True fail rate').locator('..')).toContainText('41%');
  await expect(page.getByText('Escaped fails per 1,000').locator('..')).toContainText('294');
  await expect(page.getByRole('img', { name: /latest verdicts/ })).toBeVisible();
  await expectAccessible(page);
});
