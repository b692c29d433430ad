import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { keyClient, SUPPORT_RUBRIC, textCase } from './support/client.ts';
import { addModel, createKey, whenServing } from './support/command.ts';
import { PROJECT_ROOT } from './support/files.ts';
import { mockModel, verdictReply } from './support/mock-model.ts';
import { scratchFolder } from './support/workstation.ts';

const RECORDER = `
  import { appendFileSync } from 'node:fs';
  import { registerHooks } from 'node:module';
  registerHooks({ load: (url, context, next) => (appendFileSync(process.env.LOADED, url + '\\n'), next(url, context)) });`;

test('the server loads undici, sharp and Playwright only once they are needed', async () => {
  const [data, scratch] = [scratchFolder(), scratchFolder()];
  const [recorder, list] = [join(scratch, 'recorder.mjs'), join(scratch, 'loaded')];
  writeFileSync(recorder, RECORDER);
  await using model = await mockModel(verdictReply());
  await addModel(data, 'mock', model, '--judge');
  // From source, where each package keeps its name.
  const serve = [
    join(PROJECT_ROOT, 'main/hosts/cli/main.ts'),
    'serve',
    '--data',
    data,
    '--port',
    '0',
    '--json',
  ];
  const flags = ['--no-wasm-code-gc', `--import=${pathToFileURL(recorder).href}`];
  const server = await whenServing(
    spawn(process.execPath, [...flags, ...serve], { env: { ...process.env, LOADED: list } }),
  );
  onTestFinished(() => server.stop());
  const heavy = () => [
    ...new Set(readFileSync(list, 'utf8').match(/(?<=node_modules\/@?)(undici|sharp|playwright)\b/g)),
  ];

  const api = keyClient(server.url, await createKey(data, 'Test'));
  await api.post('/api/v1/rubrics/support/versions', SUPPORT_RUBRIC);
  await api.post('/api/v1/cases', textCase('a', 'refund'));
  await api.post('/api/v1/cases/a/labels', { verdict: 'pass' });
  expect((await api.get('/api/v1/cases?q=refund')).body.cases).toHaveLength(1);
  expect(heavy()).toEqual([]);

  await api.post('/api/v1/rubrics/support/reports', {});
  await expect.poll(heavy).toEqual(['undici']);
});
