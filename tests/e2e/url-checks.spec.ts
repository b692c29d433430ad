import { addModel } from '#tests/support/command.ts';
import { mockModel, verdictReply } from '#tests/support/mock-model.ts';
import { loopbackSite } from '#tests/support/network.ts';
import { joinInBrowser } from '#tests/support/people.ts';
import { expect, expectAccessible, test } from '#tests/support/page.ts';

test('a check is added, run twice, compared and sent to review', async ({ page, assay }) => {
  let price = '$24';
  await using shop = await loopbackSite((_request, response) =>
    response.setHeader('content-type', 'text/html').end(`<h1>Kettle</h1>${price}`),
  );
  await using judge = await mockModel(({ prompt }) =>
    prompt.includes('$24') ? verdictReply() : verdictReply([2], ['2. There is no price.']),
  );

  await page.goto(`${assay.url}/url-checks`);
  await expect(page.getByText('No services yet')).toBeVisible();
  await expectAccessible(page);
  await addModel(assay.data, 'judge', judge, '--judge');

  await page.keyboard.press('n');
  await page.getByLabel('Name').fill('Shop');
  await page.getByLabel('Base URL').fill(shop.url);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Add check' })).toBeVisible();
  await page.keyboard.press('c');
  await page.getByLabel('Page', { exact: true }).fill('/kettle');
  await page.getByLabel('Pass criteria').fill('The name is shown\n\nThe price is shown');
  await page.getByRole('button', { name: 'Save check' }).click();
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByRole('link', { name: /^Pass/ })).toBeVisible({ timeout: 60_000 });
  await expectAccessible(page);

  price = '';
  await page.getByRole('link', { name: '/kettle' }).click();
  await page.getByRole('button', { name: 'Run now' }).click();
  await expect(page.getByText('There is no price.')).toBeVisible({ timeout: 60_000 });
  for (const name of [/^Before/, /^This run/])
    await expect(page.getByRole('img', { name })).toHaveJSProperty('naturalWidth', 1280);
  await expectAccessible(page);

  await page.keyboard.press('s');
  await expect(page.locator('article[data-case-id="url-check-run-2"]')).toBeVisible();

  await page.goBack();
  await page.getByRole('button', { name: 'Edit check' }).click();
  await page.getByLabel('Page', { exact: true }).fill('/cart');
  await page.getByRole('button', { name: 'Save check' }).click();
  await expect(page.getByText('Not run since it was edited')).toBeVisible();
  await expect(page.getByText('There is no price.')).toBeHidden();
  await page.getByRole('link', { name: 'Shop' }).click();
  await expect(page.getByRole('row', { name: '/cart' })).toContainText('Not run since edit');
  await expect(page.getByRole('row', { name: '/cart' })).not.toContainText('Never');
});

test('the owner lets a viewer run checks', async ({ page, assay, browser }) => {
  await using theirs = await browser.newPage();
  await joinInBrowser(page, assay.url, theirs, 'Vi', 'viewer');
  await theirs.goto(`${assay.url}/url-checks`);
  await expect(theirs.getByText('the owner has not allowed you')).toBeVisible();
  await expect(theirs.getByRole('button', { name: 'Add service' })).toBeHidden();

  await page.goto(`${assay.url}/url-checks`);
  await page.getByRole('button', { name: 'Who may run checks' }).click();
  await page.getByRole('switch', { name: 'Vi' }).click();
  await expect(theirs.getByRole('button', { name: 'Add service' })).toBeVisible();
  await expectAccessible(page);
});
