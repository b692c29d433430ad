import { execFile } from 'node:child_process';
import { copyFileSync, existsSync, globSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { openMock } from './support/benchmark-station.ts';
import { SUPPORT_RUBRIC } from './support/client.ts';
import { hasProgram, hasPython, PROJECT_ROOT } from './support/files.ts';
import { scratchFolder, testWorkstation } from './support/workstation.ts';

/** A page's examples in one language, in order, as one program. */
function examplesIn(page, language) {
  const markdown = readFileSync(join(PROJECT_ROOT, page), 'utf8');
  return Array.from(markdown.matchAll(/^```(\w+)\n(.*?)^```$/gms))
    .filter((block) => block[1] === language)
    .map((block) => block[2])
    .join('\n');
}

async function reader() {
  const assay = await testWorkstation({ offline: true });
  const cwd = scratchFolder();
  const env = { ...process.env, ASSAY_URL: assay.url, ASSAY_API_KEY: assay.key };
  const run = async (program, args, extra = {}) =>
    (await promisify(execFile)(program, args, { cwd, env: { ...env, ...extra } })).stdout;
  const shell = (script) => run('bash', ['-euo', 'pipefail', '-c', script]);
  const answerTo = async (page) => JSON.parse(await shell(examplesIn(page, 'sh')));
  return { ...assay, cwd, run, shell, answerTo };
}

describe.runIf(hasProgram('curl') && hasProgram('jq'))('the curl examples', () => {
  test('run the review loop, and start a report', async () => {
    const { shell, answerTo, api } = await reader();
    expect(await shell(examplesIn('docs/api.md', 'sh'))).toMatch(/{"tp":0,"fp":0,"fn":1,"tn":1}\n$/);
    expect((await api.get('/api/v1/rubrics/support-reply')).body.rules).toHaveLength(2);
    expect(await answerTo('docs/reports.md')).toMatchObject({ rubric: 'support-reply', n: 2 });
  });

  test('upload a model', async () => {
    const { answerTo, cwd } = await reader();
    copyFileSync(globSync(join(PROJECT_ROOT, 'resources/sample/**/*.glb'))[0], join(cwd, 'chair.glb'));
    expect(await answerTo('docs/media.md')).toMatchObject({ mediaType: 'model/gltf-binary' });
  });

  test('run a suite, and route on it', async () => {
    const { answerTo, platform } = await reader();
    await (await openMock('42')).register(platform);
    expect(await answerTo('docs/suites.md')).toMatchObject({
      model: 'mock',
      choices: [{ message: { content: '42' } }],
    });
  });

  test('ask typed questions', async () => {
    const { answerTo, platform } = await reader();
    const [q1, q2, q3] = [{ yes: 1 }, { A: 1 }, { C: 1 }].map((probabilities) => ({ probabilities }));
    await (await openMock({ json: { q1, q2, q3 } })).register(platform);
    expect((await answerTo('docs/typed-questions.md')).answers).toMatchObject({
      solved: { probability: 1 },
      subject: { choice: 'damage' },
      warmth: { score: 2 },
    });
  });

  test('start a benchmark run', async () => {
    const { shell, platform, addProject } = await reader();
    const mock = await openMock({ toolCalls: [{ name: 'review_complete' }] });
    await mock.register(platform, { judge: false });
    const { key } = await addProject('Models', ['benchmark']);
    const script = examplesIn('docs/benchmark.md', 'sh')
      .replace(/\$\(assay key create.*\)/, key)
      .replace('https://api.example.com/v1', mock.baseUrl);
    expect(JSON.parse(await shell(script))).toMatchObject({ benchmarkId: expect.any(String) });
  });
});

test.skipIf(process.platform === 'win32')('the TypeScript example runs on the packed client', async () => {
  const { run, api, cwd } = await reader();
  await api.post('/api/v1/rubrics/support-reply/versions', SUPPORT_RUBRIC);
  writeFileSync(join(cwd, 'package.json'), '{"type": "module"}');
  writeFileSync(join(cwd, 'product.ts'), examplesIn('docs/products.md', 'ts'));
  await run('npm', ['pack', join(PROJECT_ROOT, 'clients', 'typescript')]);
  await run('npm', ['install', '--offline', '--no-audit', './assay-client-0.2.0.tgz']);
  await run(process.execPath, ['product.ts'], { HOME: cwd });
  expect((await api.get('/api/v1/cases/ticket-812')).body.product.verdict).toBe('pass');
});

test.runIf(hasPython())('the Python example runs', async () => {
  const { run, api } = await reader();
  await api.post('/api/v1/rubrics/support-reply/versions', SUPPORT_RUBRIC);
  await run('python3', ['-c', examplesIn('docs/products.md', 'python')], {
    PYTHONPATH: join(PROJECT_ROOT, 'clients', 'python'),
  });
  expect((await api.get('/api/v1/cases/ticket-813')).body.product.verdict).toBe('pass');
});

test('every link between pages leads somewhere', () => {
  const pages = [
    'README.md',
    ...readdirSync(join(PROJECT_ROOT, 'docs'))
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ];
  const broken = pages.flatMap((page) =>
    Array.from(readFileSync(join(PROJECT_ROOT, page), 'utf8').matchAll(/\]\((?!https?:)([^)#]+)/g), (link) =>
      join(dirname(page), link[1]),
    )
      .filter((target) => !existsSync(join(PROJECT_ROOT, target)))
      .map((target) => `${page}: ${target}`),
  );
  expect(broken).toEqual([]);
});
