import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { keyClient, SUPPORT_RUBRIC } from './client.ts';
import { createKey, serveAssay } from './command.ts';
import { makeScratchFolder, removeFolder } from './files.ts';

/**
 * `server` is a fresh `assay serve` with `page` signed in as its owner. `assay` adds a project with
 * the rubric `support`, its `key` and an `api` client. A test fails if the page throws, breaks its
 * content security policy or reaches past loopback.
 */
export const test = base.extend<{ server; assay }>({
  async server({ page }, use) {
    const data = makeScratchFolder();
    const server = await serveAssay(data);
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) faults.push(message.text());
    });
    page.on('request', (request) => {
      if (/^https?:\/\/(?!127\.0\.0\.1[:/])/.test(request.url())) faults.push(`Requested ${request.url()}`);
    });
    await page.request.get(server.signInUrl);
    await use({ ...server, data });
    // Stopping the server fails whatever the page is still loading, which is no fault of the page.
    const whileServing = [...faults];
    await server.stop();
    removeFolder(data);
    expect(whileServing).toEqual([]);
  },

  async assay({ server }, use) {
    const key = await createKey(server.data, 'Test', 'log,chat');
    const api = keyClient(server.url, key);
    await api.post('/api/v1/rubrics/support/versions', SUPPORT_RUBRIC);
    await use({ ...server, key, api });
  },
});

export { expect };

/** Checks every axe rule, or `only` the one named. */
export async function expectAccessible(page, only?) {
  // Legacy mode spares a blank tab for each check, which only cross-origin frames need.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  const { violations } = await (only ? axe.withRules(only) : axe).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(' ')}`)).toEqual([]);
}
