import { execFile, spawnSync } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test, vi } from 'vitest';
import { fingerprint } from '#shared/starting-point.ts';
import { runAssay, serveAssay } from '#tests/support/command.ts';
import { filesHolding } from '#tests/support/folder-bytes.ts';
import { loopbackSite } from '#tests/support/network.ts';
import { rawRequest } from '#tests/support/raw-request.ts';
import { scratchFolder, testWorkstation } from '#tests/support/workstation.ts';
import { generatedCredentials } from './certificates.ts';
import { issueAuthority, issueServerCertificate } from './issue.ts';

const SHARING = '/api/app/sharing';
const ON_LOOPBACK = { lanHost: '127.0.0.1' };
const has = (program) => spawnSync(program, ['--version']).status === 0;

async function shared(options = {}) {
  const workstation = await testWorkstation({ lan: true, ...ON_LOOPBACK, ...options });
  const ca = (await workstation.owner.get('/assay-certificate.crt')).text;
  const caFile = join(scratchFolder(), 'assay.crt');
  writeFileSync(caFile, ca);
  return { ...workstation, ca, caFile, rubricsUrl: `${workstation.shared!.urls[0]}/api/v1/rubrics` };
}

test('sharing is off until its switch is on, takes effect at once, and lasts', async () => {
  const first = await testWorkstation(ON_LOOPBACK);
  expect((await first.owner.get(SHARING)).body.address).toBeNull();
  const { urls, certificate } = (await first.owner.put(SHARING, { isOn: true })).body.address;
  const ca = (await first.owner.get('/assay-certificate.crt')).text;
  expect(new X509Certificate(ca).fingerprint256).toBe(certificate.fingerprint);
  expect((await rawRequest(`${urls[0]}/api/v1/rubrics`, { ca, headers: first.api.headers })).status).toBe(
    200,
  );
  expect((await rawRequest(`${urls[0]}/api/v1/rubrics`, { ca })).status).toBe(401);
  expect(filesHolding(first.data, 'PRIVATE KEY')).toEqual([]);
  await first.close();

  const second = await testWorkstation({ ...ON_LOOPBACK, data: first.data });
  expect(second.shared?.certificate).toEqual(certificate);
  await second.owner.put(SHARING, { isOn: false });
  await expect(rawRequest(second.shared!.urls[0], { ca })).rejects.toMatchObject({ code: 'ECONNREFUSED' });
});

test('over HTTPS the cookie is Secure, Host and Origin are checked, and plain HTTP gets nothing', async () => {
  const { ca, url, rubricsUrl, api, signInUrl, shared: address, platform } = await shared();
  const [origin] = address!.urls;
  const signedIn = await rawRequest((await signInUrl()).replace(url, origin), { ca });
  expect(signedIn.headers['set-cookie'][0]).toMatch(/^__Host-.*; HttpOnly; SameSite=Lax; Secure$/);
  const statusWith = async (headers) =>
    (await rawRequest(rubricsUrl, { ca, servername: 'localhost', headers: { ...api.headers, ...headers } }))
      .status;
  expect(await statusWith({ origin })).toBe(200);
  expect(await statusWith({ origin: url })).toBe(403);
  expect(await statusWith({ host: 'rebound.example' })).toBe(403);
  await expect(rawRequest(rubricsUrl.replace('https', 'http'))).rejects.toMatchObject({ code: 'ECONNRESET' });
  await expect(platform.net.request(origin, { policy: { allow: [origin] } })).rejects.toThrow('own port');
});

test.skipIf(!has('curl'))('curl accepts the generated certificate', async () => {
  const { caFile, rubricsUrl, key } = await shared();
  const args = [
    '-sSf',
    '--noproxy',
    '*',
    '--cacert',
    caFile,
    '-H',
    `Authorization: Bearer ${key}`,
    rubricsUrl,
  ];
  expect((await promisify(execFile)('curl', args)).stdout).toContain('support');
});

test.skipIf(!has('python3'))('Python accepts it under the strict checks that 3.13 turns on', async () => {
  const { caFile, shared: address } = await shared();
  const script = `
import http.client, ssl, sys
context = ssl.create_default_context(cafile=sys.argv[1])
context.verify_flags |= ssl.VERIFY_X509_STRICT
connection = http.client.HTTPSConnection("127.0.0.1", int(sys.argv[2]), context=context)
connection.request("GET", "/api/v1/rubrics")
print(connection.getresponse().status)`;
  const { stdout } = await promisify(execFile)('python3', ['-c', script, caFile, String(address!.port)]);
  expect(stdout.trim()).toBe('401');
});

test('a new address, or the passing of a year, brings a new certificate from the same authority', async () => {
  const { platform } = await testWorkstation();
  const before = await generatedCredentials(platform, ['192.168.1.5']);
  const moved = await generatedCredentials(platform, ['192.168.1.9']);
  expect(moved.server.checkIP('192.168.1.9')).toBeDefined();
  using _clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 350 * 86_400_000);
  const renewed = await generatedCredentials(platform, ['192.168.1.9']);
  expect(renewed.server.validToDate > moved.server.validToDate).toBe(true);
  expect([moved.trusted, renewed.trusted]).toEqual([before.trusted, before.trusted]);
});

test("a team's own certificate is checked, and served at once without its key leaking", async () => {
  const { owner, rubricsUrl, data } = await shared();
  const authority = await issueAuthority();
  const own = await issueServerCertificate(authority, ['127.0.0.1', 'review.internal']);
  const install = (pair) => owner.put(`${SHARING}/certificate`, { own: pair });
  expect((await install({ ...own, key: authority.key })).body.error).toContain('does not belong');
  expect((await install({ ...own, cert: 'text' })).body.error).toContain('PEM');

  const { address } = (await install({ cert: own.key + own.cert, key: own.key })).body;
  expect(address.urls).toContain(`https://review.internal:${address.port}`);
  expect((await rawRequest(rubricsUrl, { ca: authority.cert })).status).toBe(401);
  expect((await owner.get('/assay-certificate.crt')).text).toBe(own.cert);
  expect(filesHolding(data, 'PRIVATE KEY')).toEqual([]);
});

test('a certificate uploaded from an older tab does not replace one uploaded since', async () => {
  const { owner } = await shared();
  const authority = await issueAuthority();
  const formOn = ({ uploadedFingerprint }) => fingerprint({ fingerprint: uploadedFingerprint });
  async function upload(state) {
    const own = await issueServerCertificate(authority, ['127.0.0.1']);
    return owner.put(`${SHARING}/certificate`, { own, startedFrom: formOn(state) });
  }
  let state = (await owner.get(SHARING)).body;
  for (const _ of ['over the generated one', 'over an uploaded one']) {
    const [newer, older] = [await upload(state), await upload(state)];
    expect([newer.status, older.status]).toEqual([200, 409]);
    state = (await owner.get(SHARING)).body;
    expect(state).toEqual(newer.body);
  }
});

test('the generated authority cannot vouch for a public site', async () => {
  const { owner, rubricsUrl } = await shared();
  const authority = await issueAuthority();
  await owner.put(`${SHARING}/certificate`, {
    own: await issueServerCertificate(authority, ['bank.example']),
  });
  await expect(rawRequest(rubricsUrl, { ca: authority.cert, servername: 'bank.example' })).rejects.toThrow(
    'subtree',
  );
});

test('behind a proxy, plain HTTP answers only to the public name, and loopback earns nothing', async () => {
  const origin = 'https://assay.example.com';
  const {
    shared: address,
    url,
    signInUrl,
    owner,
  } = await testWorkstation({ lan: true, ...ON_LOOPBACK, behindProxy: origin });
  const inner = `http://127.0.0.1:${address!.port}`;
  const host = 'assay.example.com';
  const me = async (headers) => (await rawRequest(`${inner}/api/app/me`, { headers })).status;
  expect(await me({ host })).toBe(401);
  expect(await me({ host, cookie: owner.headers['cookie'] })).toBe(401);
  expect(await me({ cookie: owner.headers['cookie'] })).toBe(403);

  const headers = { host, 'x-forwarded-for': '1.1.1.1, 192.0.2.7' };
  const [cookie] = (await rawRequest((await signInUrl()).replace(url, inner), { headers })).headers[
    'set-cookie'
  ][0].split(';');
  expect(await me({ host, cookie, origin })).toBe(200);
  expect(await me({ host, cookie, origin: 'http://assay.example.com' })).toBe(403);
  expect((await owner.get('/api/app/account')).text).toContain('"192.0.2.7"');
});

test('a taken port is explained, and changes nothing', async () => {
  await using other = await loopbackSite(() => {});
  const { owner, rubricsUrl, ca } = await shared();
  expect((await owner.put(SHARING, { isOn: true, port: other.port })).body.error).toContain(
    `${other.port} is taken`,
  );
  expect((await rawRequest(rubricsUrl, { ca })).status).toBe(401);
});

test('`serve` shares with certificate files, and refuses bad options in one line', async () => {
  const folder = scratchFolder();
  const authority = await issueAuthority();
  const own = await issueServerCertificate(authority, ['127.0.0.1']);
  for (const name of ['cert', 'key']) writeFileSync(join(folder, name), own[name]);
  const files = ['--cert', join(folder, 'cert'), '--key', join(folder, 'key')];
  const server = await serveAssay(scratchFolder(), ['--lan-host', '127.0.0.1', ...files]);
  try {
    expect((await rawRequest(`${server.shared.urls[0]}/api/v1/rubrics`, { ca: authority.cert })).status).toBe(
      401,
    );
    const mistakes = [
      [['--port', new URL(server.url).port], 'is taken'],
      [['--port', '70000'], '0 to 65535'],
      [['--lan-host', '127.0.0.1', '--cert', 'x'], 'together'],
      [['--lan-host', '127.0.0.1', '--behind-proxy', 'example.com'], 'address that people type'],
    ] as const;
    for (const [args, message] of mistakes) {
      const { code, stderr } = await runAssay(['serve', '--data', scratchFolder(), ...args]);
      expect({ code, lines: stderr.trim().split('\n') }).toEqual({
        code: 1,
        lines: [expect.stringContaining(message)],
      });
    }
  } finally {
    await server.stop();
  }
});
