import { readdirSync, readFileSync, truncateSync, utimes, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { testWorkstation } from '#tests/support/workstation.ts';
import {
  givenUp,
  idsOf,
  judged,
  LANGUAGES,
  launch,
  manyCases,
  relayTo,
  releasedSpool,
  restart,
  stoppedWorkstation,
  storedIds,
  withFile,
} from './product.ts';

const MB = 2 ** 20;

describe.each(LANGUAGES)("the $name client's spool", (language) => {
  const startProduct = (assay, options?) => launch(language, assay, options);

  test('bounds requests by bytes, and gives up only the oversized', async () => {
    const away = await stoppedWorkstation();
    const wordy = Array.from({ length: 60 }, (_, index) => judged(`w${index}`, 'x'.repeat(90_000)));
    const oversized = [judged('large', 'x'.repeat(3 * MB)), judged('vast', 'x'.repeat(33 * MB))];
    const first = startProduct(away);
    await first.send('log', [...wordy, ...oversized, judged('last')]);
    await first.end();

    const assay = await restart(away);
    const relay = await relayTo(assay);
    const { result, errors } = await startProduct(relay, { spoolFolder: first.spoolFolder }).send('flush');
    expect([result, givenUp(errors)]).toEqual([true, ['large', 'vast']]);
    expect(await storedIds(assay)).toEqual([...idsOf(wordy), 'last']);
    expect(relay.batches.filter(({ bytes }) => bytes > 2.1 * MB)).toMatchObject([{ ids: ['large'] }]);
  });

  test('delivers what version 0.1 left, with its files, however large the batch', async () => {
    const assay = await testWorkstation();
    const relay = await relayTo(assay);
    const large = ['a', 'b', 'c'].map((id) => judged(id, 'x'.repeat(3 * MB)));
    const spoolFolder = releasedSpool([
      [...large, judged('small'), withFile('vast', 'vast.file'), withFile('pdb', 'pdb.file')],
    ]);
    truncateSync(join(spoolFolder, 'vast.file'), 513 * MB);
    const { result, errors } = await startProduct(relay, { spoolFolder }).send('flush');
    expect([result, givenUp(errors)]).toEqual([true, ['a', 'b', 'c', 'vast']]);
    expect(await storedIds(assay)).toEqual(['small', 'pdb']);
    expect(Math.max(...relay.batches.map(({ bytes }) => bytes))).toBeLessThan(4 * MB);
    expect(readdirSync(spoolFolder)).toEqual([]);
  });

  test('is drained by four processes, in order, with no case reported lost', async () => {
    const assay = await testWorkstation();
    const relay = await relayTo(assay);
    const batches = [0, 1, 2, 3].map((index) => [
      withFile(`f${index}`, `${index}.file`),
      ...manyCases(99).map((each) => judged(`${index}-${each.externalId}`)),
    ]);
    const spoolFolder = releasedSpool(batches);
    const release = relay.hold();
    const products = batches.map((_, index) =>
      launch(index === 0 ? (LANGUAGES.find((other) => other !== language) ?? language) : language, relay, {
        spoolFolder,
      }),
    );
    await Promise.all(products.map((product) => product.send('log', [])));
    const flushes = products.map((product) => product.send('flush'));
    release();
    for (const { errors } of await Promise.all(flushes)) expect(givenUp(errors)).toEqual([]);
    await expect.poll(() => readdirSync(spoolFolder)).toEqual([]);
    expect(await storedIds(assay)).toEqual(idsOf(batches.flat()));
    // A claim may lapse on a busy machine, but the four do not each send everything.
    expect(relay.batches.length).toBeLessThan(2 * batches.length);
  });

  test('takes over from a process that has stalled, which then reports no loss', async () => {
    const assay = await testWorkstation();
    const relay = await relayTo(assay);
    const spoolFolder = releasedSpool([[withFile('a', 'a.file'), withFile('b', 'b.file')]]);
    const release = relay.hold();
    const stalled = startProduct(relay, { spoolFolder }).send('flush');
    await expect.poll(() => readdirSync(spoolFolder)).toContain('sending.claim');
    expect(await startProduct(assay, { spoolFolder }).send('flush')).toEqual({ result: true, errors: [] });
    release();
    expect(await stalled).toEqual({ result: true, errors: [] });
    expect(await storedIds(assay)).toEqual(['a', 'b']);
  });

  test('does not wait for the claim of a process that was killed', async () => {
    const assay = await testWorkstation();
    const relay = await relayTo(assay);
    const spoolFolder = releasedSpool([[judged('a')]]);
    relay.hold();
    const killed = startProduct(relay, { spoolFolder });
    await expect.poll(() => relay.batches).toHaveLength(1);
    await killed.kill('SIGKILL');
    // The claim is kept fresh, so that only its holder's death can end it.
    const renewing = setInterval(
      () => utimes(join(spoolFolder, 'sending.claim'), new Date(), new Date(), () => {}),
      100,
    );
    onTestFinished(() => clearInterval(renewing));
    expect(await startProduct(assay, { spoolFolder }).send('flush')).toEqual({ result: true, errors: [] });
    expect(readdirSync(spoolFolder)).toEqual([]);
  });

  test('sets each damaged file aside, names it, and sends the rest', async () => {
    const assay = await testWorkstation();
    const damage = ['[{"externalId":"c0","js', '', '{}', '[null]', '[{"json":"{","files":[]}]'];
    const spoolFolder = releasedSpool(manyCases(damage.length + 1).map((each) => [each]));
    const paths = readdirSync(spoolFolder)
      .sort()
      .map((name) => join(spoolFolder, name));
    damage.forEach((content, index) => writeFileSync(paths[index], content));
    const product = startProduct(assay, { spoolFolder });
    await product.send('log', [judged('new')]);
    const { result, errors } = await product.send('flush');
    expect([result, await storedIds(assay)]).toEqual([true, ['c5', 'new']]);
    expect(errors).toHaveLength(damage.length);
    damage.forEach((content, index) => {
      expect(errors[index].message).toContain(`${paths[index]}.damaged`);
      expect(readFileSync(`${paths[index]}.damaged`, 'utf8')).toBe(content);
    });
  });
});
