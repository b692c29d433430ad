import { addModel, runAssay } from '#tests/support/command.ts';
import { mockModel } from '#tests/support/mock-model.ts';
import { expect, expectAccessible, test } from '#tests/support/page.ts';
import { rightSum, runSuite, sumCases } from '#tests/support/suites.ts';

test('a suite is written, imported, run, read and sent to review', async ({ page, assay }) => {
  await using mock = await mockModel((call) => (call.body.model === 'weak' ? 'It is 4.' : rightSum(call)));
  for (const [id, cost] of [
    ['weak', '10'],
    ['strong', '300'],
  ]) {
    const endpoint = ['--protocol', 'openai', '--base-url', mock.baseUrl, '--model', id];
    await runAssay(['model', 'add', id, ...endpoint, '--input-cost', cost, '--data', assay.data]);
  }
  await page.goto(`${assay.url}/suites`);
  await expect(page.getByRole('link', { name: 'New suite' })).toBeVisible();
  await page.keyboard.press('n');
  await page.getByLabel('Name', { exact: true }).fill('Sums');
  await page.getByLabel('Prompt', { exact: true }).fill('2 + 2?');

  await page.getByRole('radio', { name: 'Regex' }).check();
  await page.getByLabel('Pattern').fill('4(?=x)');
  await expect(page.getByText('uses lookaround')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByRole('alert')).toContainText(/Case 1: pattern uses lookaround/);
  await page.getByRole('radio', { name: 'Number' }).check();
  await page.getByLabel('Equal to').fill('4');
  await page.getByLabel('Try it').fill('First 4, then 5.');
  await expect(page.getByText('5 is not equal to 4')).toBeVisible();

  const csv = 'prompt,expected,check\n3 + 3?,6,number\n5 + 5?,10,contains\nNo answer,,\n';
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'sums.csv', mimeType: 'text/csv', buffer: Buffer.from(csv) });
  await expect(page.getByText('Line 4: expected is required')).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('ControlOrMeta+s');

  await expect(page.getByText('3 cases · revision 1')).toBeVisible();
  await page.keyboard.press('r');
  await page.getByLabel('Budget in dollars').fill('0.5');
  await expect(page.getByRole('checkbox', { name: 'strong' })).toBeChecked();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Routes to strong' })).toBeVisible();
  await expect(page.getByRole('img', { name: 'Score against cost' }).locator('circle')).toHaveCount(3);
  await expect(page.getByRole('table', { name: 'Cases by model' }).getByText('Fail')).toHaveCount(2);
  await expectAccessible(page);

  await page.getByRole('button', { name: '3 + 3?' }).press('Enter');
  await expect(page.getByRole('dialog')).toContainText('4 is not equal to 6');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Send failures to review' }).click();
  await page.getByRole('button', { name: 'Send', exact: true }).click();
  await page.getByRole('link', { name: 'Review them' }).click();
  await expect(page.getByRole('article')).toContainText('It is 4.');
});

test('an added case takes the typing, and an older draft meets the cases added since', async ({
  page,
  assay,
}) => {
  const { body: suite } = await assay.api.post('/v1/evals', { name: 'Sums', cases: sumCases(1) });
  await page.goto(`${assay.url}/suites/${suite.id}/edit`);
  await page.getByRole('button', { name: 'Add case' }).click();
  await page.keyboard.type('ask a joke');
  await expect(page.getByLabel('Prompt', { exact: true })).toHaveValue('ask a joke');

  await assay.api.put(`/v1/evals/${suite.id}`, { name: 'Sums', cases: sumCases(2) });
  await page.getByRole('link', { name: 'Sums' }).click();
  await expect(page.getByText('2 cases · revision 2')).toBeVisible();
  await page.getByRole('link', { name: 'Edit' }).click();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('region', { name: 'Their changes' })).toContainText('1 + 1?');
  await page.getByRole('button', { name: 'Add their changes' }).click();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('3 cases · revision 3')).toBeVisible();
});

test('a draft outlives the deletion of its suite', async ({ page, assay }) => {
  const { body: suite } = await assay.api.post('/v1/evals', { name: 'Sums', cases: sumCases(2) });
  await page.goto(`${assay.url}/suites/${suite.id}/edit`);
  await page.getByLabel('Name', { exact: true }).fill('Rescued');
  await assay.api.delete(`/v1/evals/${suite.id}`);
  await expect(page.getByText('This suite has been deleted')).toBeVisible();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('2 cases · revision 1')).toBeVisible();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Rescued');
});

test('errors count among the failures, and a suite that has lost its route says so', async ({
  page,
  assay,
}) => {
  await using mock = await mockModel(rightSum);
  await addModel(assay.data, 'only', mock, '--concurrency', '1', '--input-cost', '20');
  const { body: suite } = await assay.api.post('/v1/evals', { name: 'Sums', cases: sumCases(2) });
  await runSuite(assay.api, suite);
  mock.script = (call) => (call.prompt.startsWith('1') ? { raw: 'Not JSON' } : rightSum(call));
  await runSuite(assay.api, suite);

  await page.goto(`${assay.url}/suites/${suite.id}`);
  await page.getByLabel('Failures only').check();
  await expect(page.getByRole('table', { name: 'Cases by model' }).getByRole('button')).toHaveText([
    '1 + 1?',
  ]);
  await expect(page.getByText('routes to nothing')).toBeHidden();
  await expect(page.getByRole('img', { name: 'Score against cost' })).toContainText('$0.01$0.015$0.02');
  await runAssay(['model', 'remove', 'only', '--data', assay.data]);
  await expect(page.getByText('routes to nothing')).toContainText(
    'only is left out. It is no longer registered',
  );
});
