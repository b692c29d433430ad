import { describe, expect, test } from 'vitest';
import { hasPython } from '#tests/support/files.ts';
import { testWorkstation } from '#tests/support/workstation.ts';
import { idsOf, judged, launch, manyCases, PYTHON, relayTo, storedIds } from './product.ts';

const METHODS = process.platform === 'win32' ? ['spawn'] : ['fork', 'forkserver', 'spawn'];

describe.skipIf(!hasPython()).each(METHODS)('Python children made by %s', (method) => {
  const cases = manyCases(200);

  test.each(['close', 'process'])('send their cases before they end (%s)', async (ending) => {
    const assay = await testWorkstation();
    const product = launch(PYTHON, assay);
    await product.send('logInChildren', { method, ending, cases });
    await product.kill('SIGKILL');
    expect(new Set(await storedIds(assay))).toEqual(new Set(idsOf(cases)));
  });

  test('leave their cases to the parent when the pool is terminated', async () => {
    const assay = await testWorkstation();
    const product = launch(PYTHON, assay);
    await product.send('logInChildren', { method, ending: 'terminate', cases });
    await product.end();
    expect(new Set(await storedIds(assay))).toEqual(new Set(idsOf(cases)));
  });

  test("do not send their parent's cases", async () => {
    const relay = await relayTo(await testWorkstation());
    const product = launch(PYTHON, relay);
    await product.send('log', [judged('parent')]);
    await product.send('logInChildren', { method, ending: 'process', cases: [judged('child')] });
    await product.end();
    expect(relay.batches.flatMap(({ ids }) => ids).sort()).toEqual(['child', 'parent']);
  });
});
