import { globSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { EVERY_PAGE, fillEveryPage } from '#tests/support/every-page.ts';
import { PROJECT_ROOT } from '#tests/support/files.ts';
import { mockModel } from '#tests/support/mock-model.ts';
import { expect, expectAccessible, test } from '#tests/support/page.ts';

test.use({ viewport: { width: 1024, height: 700 }, contextOptions: { reducedMotion: 'reduce' } });

/** Returns a function that waits until the page has all that it asked for. */
function watchRequests(page) {
  const open = new Set();
  page.on('request', (request) => {
    if (['fetch', 'script'].includes(request.resourceType()) && !request.url().includes('/events'))
      open.add(request);
  });
  page.on('requestfinished', (request) => open.delete(request));
  page.on('requestfailed', (request) => open.delete(request));
  return () =>
    expect
      .poll(async () => {
        const before = open.size;
        await page.evaluate('new Promise((done) => requestIdleCallback(done, { timeout: 1000 }))');
        return before + open.size;
      })
      .toBe(0);
}

/** What scrolls sideways, other than code, whose lines are not ours to break. */
const sidewaysScrollers = (page) =>
  page.locator('html, body *:not(pre, textarea, [data-code])').evaluateAll((elements) =>
    elements
      .filter((each) => each.tagName === 'HTML' || /auto|scroll/.test(getComputedStyle(each).overflowX))
      .filter((each) => each.scrollWidth > each.clientWidth + 1)
      .map((each) => each.outerHTML.slice(0, 200)),
  );

async function expectOwnHelp(page, { title, help }) {
  // In a field, ? is a character.
  await page.evaluate('document.activeElement.blur()');
  await page.keyboard.press('?');
  const sheet = page.getByRole('dialog', { name: `Help: ${title}` });
  await expect(sheet).toContainText(help.join(''));
  await page.keyboard.press('Escape');
  await expect(sheet).toBeHidden();
}

test('every page is accessible, fits a small window and has its own help', async ({ page, server }) => {
  test.slow();
  await using model = await mockModel();
  const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join('; ');
  const addresses = await fillEveryPage(server, cookie, model);
  const whenLoaded = watchRequests(page);
  // A page that sends a parameter which its route lacks is refused.
  page.on('response', (response) => expect.soft(response.status(), response.url()).not.toBe(400));
  await page.goto(server.url);
  await expect(page.getByRole('heading', { name: 'Overview' })).toBeVisible();

  // Last, those that are seen before signing in.
  const isOpenToAll = ({ access }) => Number(access === 'anyone');
  for (const entry of EVERY_PAGE.toSorted((a, b) => isOpenToAll(a) - isOpenToAll(b))) {
    await test.step(entry.path, async () => {
      const address = addresses[entry.path] ?? entry.path;
      expect(address, 'fillEveryPage gives its address').not.toContain('/:');
      if (isOpenToAll(entry)) {
        await page.context().clearCookies();
        await page.goto(server.url + address);
      } else await page.evaluate(`history.pushState({}, '', ${JSON.stringify(address)})`);
      await expect(page).toHaveTitle(new RegExp(`^${entry.title}`));
      await expect(page.getByRole('heading', { level: 1 })).toHaveCount(1);
      await whenLoaded();
      expect.soft(await sidewaysScrollers(page)).toEqual([]);
      await page.emulateMedia({ colorScheme: 'light' });
      await expectAccessible(page);
      await page.emulateMedia({ colorScheme: 'dark' });
      await expectAccessible(page, 'color-contrast');
      await expectOwnHelp(page, entry);
    });
  }
});

test('the first page loads neither three nor Mol*', async ({ page, server }) => {
  const scripts = globSync(join(PROJECT_ROOT, 'dist/renderer/assets/*.js'));
  const heavy = ['THREE.WebGLRenderer', 'molstar'].flatMap((mark) => {
    const marked = scripts.filter((file) => readFileSync(file, 'utf8').includes(mark));
    expect(marked, mark).not.toEqual([]);
    return marked.map((file) => basename(file));
  });
  const loaded: string[] = [];
  page.on('request', (request) => loaded.push(basename(request.url())));
  const whenLoaded = watchRequests(page);
  await page.request.post(`${server.url}/api/app/sample`, { headers: { origin: server.url } });
  await page.goto(server.url);
  await expect(page.getByRole('heading', { name: 'Review so far' })).toBeVisible();
  await whenLoaded();
  expect(loaded.filter((name) => heavy.includes(name))).toEqual([]);
});
