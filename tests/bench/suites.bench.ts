import { spawn } from 'node:child_process';
import { join } from 'node:path';
import OpenAI from 'openai';
import { workThrough } from '#platform/concurrency.ts';
import { runAssay, whenServing } from '#tests/support/command.ts';
import { runSuite, sumCases } from '#tests/support/suites.ts';
import { freshAssay } from './floor.ts';
import { elapsed, type Figure, median, sideBySide, timeEach } from './measure.ts';

const CONCURRENCY = 8;
const ROUNDS = 5;
const messages = [{ role: 'user' as const, content: '2 + 2?' }];

async function serve(file, ...args) {
  const child = spawn(process.execPath, [join(import.meta.dirname, file), ...args]);
  const { url, stop } = await whenServing(child);
  return { url, [Symbol.asyncDispose]: () => stop() };
}

export default async function* (): AsyncGenerator<Figure> {
  await using assay = await freshAssay();
  await using mock = await serve('model-server.ts');
  await using proxy = await serve('proxy-server.ts', mock.url);
  for (const [protocol, cost] of [
    ['anthropic', '200'],
    ['openai', '100'],
  ]) {
    const endpoint = ['--protocol', protocol, '--base-url', `${mock.url}/v1`, '--model', 'mock-1', '--judge'];
    const tuning = ['--input-cost', cost, '--concurrency', String(CONCURRENCY)];
    await runAssay(['model', 'add', protocol, ...endpoint, ...tuning, '--data', assay.data]);
  }

  // The baseline is the official client, calling the model itself.
  const clientOf = ({ url }) => new OpenAI({ baseURL: `${url}/v1`, apiKey: assay.key, maxRetries: 0 });
  const bare = clientOf(mock).chat.completions;
  const routed = clientOf(assay).chat.completions;
  const cases = sumCases(1000);
  const { body: suite } = await assay.api.post('/v1/evals', { name: 'Sums', cases });

  const bareCalls = () =>
    workThrough(cases, CONCURRENCY, async ({ prompt }) => {
      await bare.create({ model: 'mock-1', messages: [{ role: 'user', content: prompt }] });
    });
  const run = (wish) => async () => {
    const { results } = await runSuite(assay.api, suite, wish);
    if (results[0].score !== 1) throw new Error(JSON.stringify(results));
  };
  for (const [name, wish] of Object.entries({
    'A suite of 1,000 cases': { models: ['openai'] },
    'The same on the Anthropic protocol': { models: ['anthropic'] },
    'The same inside a budget': { models: ['openai'], budget_micros: 1e9 },
  })) {
    yield { name, unit: 'ms', atMost: 2, ...(await sideBySide(run(wish), bareCalls, elapsed, ROUNDS)) };
  }

  const typical = async (call) => median(await timeEach(1000, call));
  const bareCall = () => bare.create({ model: 'mock-1', messages });
  const question = {
    model: 'judge',
    state: 'Fine',
    questions: { ok: { type: 'boolean', instructions: 'Fine?' } },
  };
  const proxied = clientOf(proxy).chat.completions;
  const evaluator = clientOf(assay);
  for (const [name, call] of [
    ['A routed call', () => routed.create({ model: suite.route_model, messages })],
    ['A call translated for the Anthropic protocol', () => routed.create({ model: 'anthropic', messages })],
    ['For scale, a call through a bare proxy', () => proxied.create({ model: 'mock-1', messages })],
    ['A typed question', () => evaluator.post('/evaluate', { body: question })],
  ] as const) {
    yield { name, unit: 'ms', ...(await sideBySide<() => unknown>(call, bareCall, typical, ROUNDS)) };
  }

  async function firstWord(chat) {
    const start = performance.now();
    for await (const chunk of await chat.create({ model: suite.route_model, messages, stream: true })) {
      if (chunk.choices[0]?.delta.content) break;
    }
    return performance.now() - start;
  }
  const { assay: firstWordMs } = await sideBySide(routed, bare, firstWord, 51);
  yield {
    name: 'The first word of a routed stream that takes 100 ms',
    unit: 'ms',
    assay: firstWordMs,
    atMost: 20,
  };
}
