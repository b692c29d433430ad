import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sha256 } from '#platform/secrets.ts';
import { SUPPORT_RUBRIC, textCase } from '#tests/support/client.ts';
import { scratchFolder, testWorkstation } from '#tests/support/workstation.ts';
import {
  givenUp,
  judged,
  LANGUAGES,
  launch,
  PYTHON,
  relayTo,
  releasedSpool,
  restart,
  stoppedWorkstation,
  storedIds,
  TYPESCRIPT,
  withFile,
} from './product.ts';

const DRAFT_THEN_FINAL = [judged('a', 'draft'), judged('a', 'final')];
const unborn = (logged) => ({ ...logged, rubric: 'unborn' });

/** Labels the case, runs `sendAgain`, and expects that to change nothing. */
async function expectAppliedOnce({ api, platform }, sendAgain) {
  await api.post('/api/v1/cases/a/labels', { verdict: 'pass' });
  expect(await sendAgain()).toEqual({ result: true, errors: [] });
  expect((await api.get('/api/v1/cases/a')).body).toMatchObject({
    revision: 2,
    parts: [{ text: 'final' }],
    label: { verdict: 'pass' },
  });
  expect(platform.store.value('SELECT count(*) FROM judgments')).toBe(2);
}

describe.each(LANGUAGES)('the $name client', (language) => {
  const startProduct = (assay, options?) => launch(language, assay, options);

  test('applies each event once when the answer never came', async () => {
    const assay = await testWorkstation();
    const relay = await relayTo(assay);
    relay.hold();
    const first = startProduct(relay, { timeoutSeconds: 1 });
    await first.send('log', DRAFT_THEN_FINAL);
    expect((await first.send('flush')).result).toBe(false);
    await first.kill('SIGKILL');
    await expect.poll(() => relay.batches).not.toEqual([]);
    expect(readdirSync(first.spoolFolder)).not.toEqual([]);
    await expectAppliedOnce(assay, () =>
      startProduct(assay, { spoolFolder: first.spoolFolder }).send('flush'),
    );
  });

  test('applies each event of a version 0.1 spool once, whichever client sends it again', async () => {
    const assay = await testWorkstation();
    const [spoolFolder, copy] = [releasedSpool([DRAFT_THEN_FINAL]), scratchFolder()];
    cpSync(spoolFolder, copy, { recursive: true });
    await startProduct(assay, { spoolFolder }).send('flush');
    await expectAppliedOnce(assay, () => launch(TYPESCRIPT, assay, { spoolFolder: copy }).send('flush'));
  });

  test('sends what an earlier run left, even from a run that logs nothing and ends at once', async () => {
    const assay = await testWorkstation();
    await startProduct(assay, { spoolFolder: releasedSpool([[judged('left')]]) }).end();
    expect(await storedIds(assay)).toEqual(['left']);
  });

  test('applies a case that is logged again on purpose', async () => {
    const assay = await testWorkstation();
    const product = startProduct(assay);
    await product.send('log', [...DRAFT_THEN_FINAL, ...DRAFT_THEN_FINAL]);
    await product.end();
    expect((await assay.api.get('/api/v1/cases/a')).body.revision).toBe(4);
  });

  test('keeps cases until their rubric exists, in order, and holds up no others', async () => {
    const assay = await testWorkstation();
    const localFile = join(scratchFolder(), 'design.pdb');
    writeFileSync(localFile, 'HEADER    kept');
    const product = startProduct(assay);
    await product.send('log', [
      unborn(judged('a', 'first')),
      unborn(withFile('b', { localFile })),
      judged('c'),
    ]);
    await product.send('flush');
    await product.send('log', [unborn(judged('a', 'second')), judged('d')]);
    expect(await product.send('flush')).toEqual({
      result: false,
      errors: [{ externalId: null, message: expect.stringContaining('"unborn" does not exist. Create it') }],
    });
    expect(await storedIds(assay)).toEqual(['c', 'd']);

    await assay.api.post('/api/v1/rubrics/unborn/versions', SUPPORT_RUBRIC);
    await product.send('log', [unborn(judged('a', 'third'))]);
    expect((await product.send('flush')).result).toBe(true);
    expect((await assay.api.get('/api/v1/cases/a')).body).toMatchObject({
      revision: 3,
      parts: [{ text: 'third' }],
    });
    expect((await assay.api.get('/api/v1/cases/b')).body.parts[0].url).toBe(
      `media:${sha256('HEADER    kept')}`,
    );
    expect(readdirSync(product.spoolFolder)).toEqual([]);
  });

  test('lets spooled cases wait for a rubric in a full spool, and sends them unasked', async () => {
    const away = await stoppedWorkstation();
    const first = startProduct(away);
    await first.send('log', [unborn(judged('waits')), judged('goes')]);
    await first.end();

    const assay = await restart(away);
    const second = startProduct(assay, { spoolFolder: first.spoolFolder, spoolBytes: 1 });
    await second.send('log', [unborn(judged('no-room'))]);
    expect(givenUp((await second.send('flush')).errors)).toEqual(['no-room']);
    await assay.api.post('/api/v1/rubrics/unborn/versions', SUPPORT_RUBRIC);
    await expect.poll(() => storedIds(assay)).toEqual(['goes', 'waits']);
  });

  test('reports an unknown field once, and stores the cases', async () => {
    const assay = await testWorkstation();
    const product = startProduct(assay);
    const part = { type: 'text', role: 'reply', text: 'Hello', caption: 'Greeting' };
    for (const id of ['a', 'b']) {
      await product.send('log', [textCase(id, '', { parts: [part, part] })]);
      await product.send('flush');
    }
    expect((await product.send('flush')).errors).toEqual([
      { externalId: null, message: expect.stringContaining('the field parts[].caption,') },
    ]);
    expect(await storedIds(assay)).toEqual(['a', 'b']);
  });

  test('dates a case with the time that it is given', async () => {
    const assay = await testWorkstation();
    const product = startProduct(assay);
    const time = new Date('2026-03-04T05:06:07Z');
    const expression =
      language === PYTHON
        ? `module("datetime").datetime.fromtimestamp(${+time / 1000})`
        : `new Date(${+time})`;
    await product.send('log', [
      textCase('text', 'x', { createdAt: '2026-03-04T07:06:07+02:00' }),
      textCase('object', 'x', { createdAt: { expression } }),
    ]);
    expect((await product.send('flush')).errors).toEqual([]);
    for (const id of ['text', 'object'])
      expect((await assay.api.get(`/api/v1/cases/${id}`)).body.createdAt).toBe(time.toISOString());
  });
});
