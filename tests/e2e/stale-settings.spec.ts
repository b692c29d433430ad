import { expect, test } from '../support/page.ts';

test('settings saved from an older tab replace nothing unseen', async ({ page: stale, context, assay }) => {
  await context.route(/\/events\b/, (route) => route.abort());
  const newer = await context.newPage();
  const allow = async (page, host) => {
    await page.getByLabel('Allowed LAN hosts').fill(host);
    await page.getByRole('button', { name: 'Allow', exact: true }).click();
  };
  const setQuota = async (page, gigabytes) => {
    await page.getByLabel(/^Quota/).fill(gigabytes);
    await page.getByLabel(/^Quota/).press('Enter');
  };
  for (const page of [stale, newer]) {
    await page.goto(`${assay.url}/settings/media`);
    await page.getByLabel(/^Quota/).waitFor();
  }
  await allow(newer, 'one.test');
  await expect(newer.getByText('one.test')).toBeVisible();
  await setQuota(newer, '30');
  await expect(newer.getByText('The quota is saved.')).toBeVisible();

  await allow(stale, 'two.test');
  await expect(stale.getByText(/hosts was changed/)).toBeVisible();
  await allow(stale, 'two.test');
  await expect(stale.getByRole('listitem').filter({ hasText: '.test' })).toHaveText(['one.test', 'two.test']);

  await setQuota(stale, '40');
  await expect(stale.getByRole('region', { name: 'Their changes' }).locator('ins')).toContainText('30');
  await stale.getByRole('button', { name: 'Keep only my draft' }).click();
  // Its own save is no conflict for the next.
  for (const gigabytes of ['40', '50']) {
    await setQuota(stale, gigabytes);
    await expect(stale.getByText(new RegExp(` of ${gigabytes}(\\.0)? GB`))).toBeVisible();
  }
});
