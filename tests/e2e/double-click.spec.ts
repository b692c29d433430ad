import { expect, test } from '../support/page.ts';

const button = (page, name) => page.getByRole('button', { name, exact: true });

/** The second click comes only once the first has had its effect, as it does on a quick machine. */
async function slowDoubleClick(page, target, effect) {
  await target.click();
  await effect.waitFor();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

function countPosts(page, path) {
  const posts: string[] = [];
  page.on('request', (request) => {
    if (request.method() === 'POST' && request.url().includes(path)) posts.push(request.url());
  });
  return posts;
}

test('a double click opens a dialog, makes one key and leaves it on show', async ({ page, assay }) => {
  const posts = countPosts(page, '/keys');
  await page.goto(`${assay.url}/settings/developers`);
  const dialog = page.getByRole('dialog');
  await slowDoubleClick(page, page.getByRole('button', { name: /^Create.* key/ }).first(), dialog);
  await dialog.getByLabel('Name').fill('Production');
  const shownOnce = dialog.getByText('Copy this key now');
  await slowDoubleClick(page, button(dialog, 'Create key'), shownOnce);
  await expect(shownOnce).toBeVisible();
  await button(dialog, 'Done').click();
  await expect(page.getByRole('row', { name: /Production/ })).toHaveCount(1);
  expect(posts).toHaveLength(1);
});

test('a form saves once when submitted twice at once, or again while the next page loads', async ({
  page,
  assay,
}) => {
  const posts = countPosts(page, '/v1/evals');
  await page.goto(`${assay.url}/suites/new`);
  await page.getByLabel('Name', { exact: true }).first().fill('Sums');
  await page.getByLabel('Prompt', { exact: true }).fill('2 + 2?');

  const nextPage = Promise.withResolvers<void>();
  await page.route('**/assets/*.js', (route) => nextPage.promise.then(() => route.continue()));
  await button(page, 'Save').evaluate((save: HTMLElement) => {
    save.click();
    save.click();
  });
  await page.waitForURL(/suites\/(?!new)/);
  await page.keyboard.press('ControlOrMeta+s');
  await page.keyboard.press('ControlOrMeta+Enter');
  nextPage.resolve();
  await expect(page.getByRole('heading', { name: 'Sums' })).toBeVisible();
  expect(posts).toHaveLength(1);
});
