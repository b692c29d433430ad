import { expect, test } from '../support/page.ts';

test('a refusal names a field as its form does, not as the API does', async ({ page, assay }) => {
  await page.goto(`${assay.url}/settings/developers`);
  await page.getByRole('button', { name: /^Create.* key/ }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name').fill('Production');
  await dialog.getByLabel('Requests a second').fill('999999999');
  await dialog.getByRole('button', { name: 'Create key' }).click();
  await expect(dialog.getByRole('alert')).toHaveText(/^Requests a second must be at most \d+\.$/);
});
