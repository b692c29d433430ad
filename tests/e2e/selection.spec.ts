import { readFileSync } from 'node:fs';
import { glb } from '#tests/support/model-files.ts';
import { expect, expectAccessible, test } from '#tests/support/page.ts';
import { logCases } from '#tests/support/reviewing.ts';
import { logEach } from '#tests/support/spatial.ts';

async function downloadBy(page, key, button) {
  await page.keyboard.press(key);
  await expect(page.getByRole('button', { name: button })).toBeEnabled();
  // The dialog takes the focus a frame after it opens.
  await expect(page.getByRole('dialog').locator(':focus')).toBeVisible();
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Enter')]);
  await expect(page.getByRole('dialog')).toBeHidden();
  return download;
}

test('a selection is rendered, exported, packed and deleted by keyboard', async ({ page, assay }) => {
  await logCases(assay.api, 2);
  await logEach(assay.api, [{ name: 'ball.glb', bytes: await glb() }]);
  await page.goto(`${assay.url}/cases`);
  const rows = page.locator('article[data-case-id]');
  await expect(rows).toHaveCount(3);
  await page.keyboard.type('jxjx');
  await expect(page.getByText('2 selected')).toBeVisible();
  await expectAccessible(page);

  await page.keyboard.press('Shift+R');
  await expect(page.getByText('Added renders to 1 case')).toBeVisible({ timeout: 60_000 });
  const exported = await downloadBy(page, 'Shift+E', 'Export 2 cases');
  const text = readFileSync(await exported.path(), 'utf8');
  expect(['ball.glb', 'case-1', 'case-0'].map((id) => text.includes(id))).toEqual([true, true, false]);
  const pack = await downloadBy(page, 'Shift+P', 'Pack 2 cases');
  expect(pack.suggestedFilename()).toMatch(/\.assaypack$/);

  await page.keyboard.press('Delete');
  await page.getByRole('button', { name: 'Delete for good' }).press('Enter');
  await expect(page.getByText('Deleted 2 cases')).toBeVisible();
  await expect(rows).toHaveCount(1);
  await expect(rows).toHaveAttribute('data-case-id', 'case-0');
});
