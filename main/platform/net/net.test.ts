import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { loopbackSite, pretendInternet } from '#tests/support/network.ts';
import { scratchFolder } from '#tests/support/workstation.ts';
import { openPlatform } from '../platform.ts';
import { allowedPlace } from './index.ts';
import { MIGRATIONS } from '#schema/migrations/index.ts';

const echo = (request, response) => response.end(JSON.stringify(request.headers));
const redirect = (request, response) => {
  const query = new URL(request.url, 'http://any').searchParams;
  response.writeHead(307, { location: query.get('to') ?? request.url }).end();
};

function open(options) {
  const platform = openPlatform({ data: scratchFolder(), ...options }, MIGRATIONS);
  onTestFinished(() => platform.close());
  return platform;
}

async function setUp(sites = {}, addresses = {}, options = {}) {
  const internet = await pretendInternet(
    { 'cdn.example': echo, 'go.example': redirect, ...sites },
    addresses,
  );
  onTestFinished(internet.close);
  const platform = open({ network: internet.network, ...options });
  const get = async (url, given?) => text((await platform.net.request(url, given)).body);
  return { ...internet, ...platform, get };
}

const failure = (kind) => expect.objectContaining({ kind });

test('the check at logging time passes public https and allowed places only', async () => {
  const { net, lookedUp } = await setUp();
  const refused = [
    'http://cdn.example/a',
    'ftp://cdn.example/a',
    'not a url',
    'https://user:secret@cdn.example/',
    'https://localhost./',
    'https://nas/',
    'https://nas.local/',
    'https://10.0.0.5/',
    'https://2130706433/',
    'https://100.64.0.1/',
    'https://[::ffff:192.168.0.1]/',
    'https://[64:ff9b::a00:5]/',
    'https://[::a00:5]/',
    'https://[fd00::1]/',
  ];
  expect(refused.filter((url) => net.urlProblem(url) === null)).toEqual([]);
  expect(net.urlProblem('https://cdn.example/a.png')).toBeNull();
  const policy = { allow: ['NAS.local', '10.0.0.5:80', 'http://10.0.0.6:9000/v1'] };
  const urls = ['http://nas.local:81/', 'http://10.0.0.5/', 'http://10.0.0.6:9000/a'];
  expect(urls.map((url) => net.urlProblem(url, policy))).toEqual([null, null, null]);
  expect(net.urlProblem('http://10.0.0.5:81/', policy)).toMatch(/has not allowed 10.0.0.5:81/);
  expect(net.urlProblem('https://10.0.0.6:9000/', policy)).not.toBeNull();
  expect(['', 'a b', '*.lan', 'file:///a'].map(allowedPlace)).toEqual([null, null, null, null]);
  expect(lookedUp).toEqual([]);
});

test('a public name that leads to a private address is never dialled, after a redirect either', async () => {
  const { get, dialled } = await setUp({}, { 'inside.example': ['10.0.0.5', '::1'] });
  await expect(get('https://inside.example/')).rejects.toEqual(failure('blocked'));
  expect(dialled).toEqual([]);
  for (const to of ['https://inside.example/', 'http://cdn.example/', 'https://10.0.0.5/']) {
    await expect(get(`https://go.example/?to=${to}`)).rejects.toEqual(failure('blocked'));
  }
  expect(new Set(dialled)).toEqual(new Set(['44.0.0.1:443']));
  await expect(get('https://go.example/round')).rejects.toThrow('redirected more than 5 times');
});

test('credentials and bodies stay with their origin', async () => {
  const { get } = await setUp();
  const headers = { authorization: 'Bearer secret', 'x-api-key': 'secret', accept: 'image/*' };
  expect(await get('https://cdn.example/', { headers })).toContain('secret');
  const moved = 'https://go.example/?to=https://cdn.example/';
  const seen = await get(moved, { headers });
  expect(seen).toContain('image/*');
  expect(seen).not.toContain('secret');
  await expect(get(moved, { method: 'POST', body: 'secret' })).rejects.toEqual(failure('blocked'));
});

test("an allowed place is reached, but never Assay's own port, from a command either", async () => {
  await using site = await loopbackSite(echo);
  await using own = await loopbackSite(echo);
  const data = scratchFolder();
  const { net } = open({ data });
  await net.guardOwnPort(own.port);
  const policy = { allow: ['127.0.0.1', 'localhost'] };
  expect((await net.request(`http://localhost:${site.port}`, { policy })).status).toBe(200);
  (await net.connect(site.url, policy)).destroy();
  await expect(net.connect(site.url)).rejects.toEqual(failure('blocked'));
  await expect(net.request(`http://localhost:${own.port}`, { policy })).rejects.toThrow('own port');
  await expect(open({ data }).net.connect(own.url, policy)).rejects.toThrow('own port');
});

test('working offline cuts connections and looks nothing up, while loopback still works', async () => {
  await using site = await loopbackSite(echo);
  const { net, store, get, lookedUp } = await setUp({
    'slow.example': (_request, response) => response.write('begun'),
  });
  await get('https://cdn.example/');
  const { body } = await net.request('https://slow.example/');
  await store.write((tx) => net.setOffline(tx, true));
  await expect(text(body)).rejects.toThrow('slow.example');
  lookedUp.length = 0;
  await expect(get('https://cdn.example/')).rejects.toEqual(failure('offline'));
  await expect(net.connect('https://cdn.example/')).rejects.toEqual(failure('offline'));
  expect(await get(site.url, { policy: { allow: [site.url] } })).toContain('Assay');
  expect(lookedUp).toEqual([]);
  const forced = await setUp({}, {}, { offline: true });
  await expect(forced.get('https://cdn.example/')).rejects.toEqual(failure('offline'));
});

test('silence, size and unknown names fail with their cause', async () => {
  const { get } = await setUp({
    'silent.example': () => {},
    'zip.example': (_request, response) =>
      response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('a'.repeat(100_000))),
  });
  await expect(get('https://silent.example/', { silenceMs: 50 })).rejects.toEqual(failure('timeout'));
  expect(await get('https://zip.example/')).toHaveLength(100_000);
  await expect(get('https://zip.example/', { maxBytes: 5000 })).rejects.toEqual(failure('too_large'));
  await expect(get('https://cdn.example/', { maxBytes: 5 })).rejects.toEqual(failure('too_large'));
  await expect(get('https://none.example/?signature=1')).rejects.toThrow(
    'none.example could not be reached: the name was not found',
  );
});
