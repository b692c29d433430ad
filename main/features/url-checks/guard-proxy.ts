import { once } from 'node:events';
import { type AddressInfo, createServer, isIPv6, type Socket } from 'node:net';
import { addAbortSignal } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Net, NetPolicy } from '#platform/net/index.ts';
import { messageOf } from '#shared/errors.ts';

// SOCKS 5 (RFC 1928), as far as Chromium speaks it: no authentication, and CONNECT by name.
const NO_AUTHENTICATION = Buffer.from([5, 0]);
const CONNECT_BY_NAME = Buffer.from([5, 1, 0, 3]);
const CONNECTED = Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]);

export interface GuardProxy extends Disposable {
  address: string;
  /** Why a connection to this URL's host was not made, if one was refused. */
  refusalOf(url: string): string | undefined;
}

/** The browser's only way out: each connection that it asks for is made by the outbound guard. */
export async function startGuardProxy(net: Net, policy: NetPolicy): Promise<GuardProxy> {
  const refusals = new Map<string, string>();
  const closing = new AbortController();

  async function relay(browser: Socket): Promise<void> {
    const [, methods = 0] = await take(browser, 2);
    await take(browser, methods);
    browser.write(NO_AUTHENTICATION);
    if (!(await take(browser, 4)).equals(CONNECT_BY_NAME)) return;
    const name = (await take(browser, (await take(browser, 1)).readUInt8())).toString();
    const port = (await take(browser, 2)).readUInt16BE();
    const place = `${isIPv6(name) ? `[${name}]` : name}:${port}`;
    const site = await net.connect(`http://${place}`, policy, closing.signal).catch((error: unknown) => {
      refusals.set(place, messageOf(error));
      throw error;
    });
    browser.write(CONNECTED);
    await pipeline(browser, site, browser);
  }

  const server = createServer({ noDelay: true }, (browser) => {
    addAbortSignal(closing.signal, browser).on('error', () => {});
    // The browser reports a failed request by itself.
    void relay(browser)
      .catch(() => {})
      .finally(() => browser.destroy());
  });
  server.maxConnections = 256;
  await once(server.listen({ port: 0, host: '127.0.0.1', signal: closing.signal }), 'listening');

  return {
    address: `socks5://127.0.0.1:${(server.address() as AddressInfo).port}`,
    refusalOf: (url) => refusals.get(placeOf(url)),
    [Symbol.dispose]: () => closing.abort(),
  };
}

/** Where a check may go: any public site, and the host and port of a URL that the owner added. */
export function policyTrusting(trusted: string | null): NetPolicy {
  return { plainHttp: true, allow: trusted ? [placeOf(trusted)] : [] };
}

/** A URL's host and port. */
function placeOf(url: string): string {
  const { hostname, port, protocol } = new URL(url);
  return `${hostname}:${port || (protocol === 'https:' || protocol === 'wss:' ? 443 : 80)}`;
}

async function take(socket: Socket, length: number): Promise<Buffer> {
  for (;;) {
    const bytes = socket.read(length) as Buffer | null;
    if (bytes) return bytes;
    await once(socket, 'readable');
  }
}
