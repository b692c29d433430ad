import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { isIP } from 'node:net';
import { cutOffSlowBodies, limitConnectionsByAddress, LISTENER_OPTIONS } from '#platform/http/connections.ts';
import { portOf } from '#platform/http/listen.ts';
import { admitBy, type Entrance } from '#platform/http/origin.ts';
import type { HttpServer } from '#platform/http/server.ts';
import { covers, type Credentials } from './certificates.ts';

const HANDSHAKE_MS = 15_000;

/** A second door to the same routes. */
export interface Listener {
  port: number;
  /** Absent behind a proxy. */
  credentials?: Credentials;
  /** New connections get this certificate. */
  present(credentials: Credentials): void;
  close(): void;
}

export interface Binding {
  port: number;
  /** Every address of the machine, when left out. */
  host?: string;
}

function enterBy(entrance: Entrance, app: HttpServer): RequestListener {
  return (request, response) => {
    admitBy(entrance, request.socket);
    app.routing(request, response);
  };
}

async function open(server: Server, binding: Binding): Promise<Pick<Listener, 'port' | 'close'>> {
  await once(server.listen(binding), 'listening');
  cutOffSlowBodies(server);
  return {
    port: portOf(server),
    close: () => server.close().closeAllConnections(),
  };
}

export async function listenSecurely(
  app: HttpServer,
  binding: Binding,
  first: Credentials,
): Promise<Listener> {
  const https = await import('node:https');
  let credentials = first;
  const entrance: Entrance = {
    originOf(host) {
      const url = URL.parse(`https://${host}`);
      const name = url?.hostname.replace(/^\[|\]$/g, '');
      // Only a name can be pointed here by someone else, so any numeric address will do.
      return name && (isIP(name) || covers(credentials.server, name)) ? url?.origin : undefined;
    },
  };
  const server = https.createServer(
    { ...LISTENER_OPTIONS, handshakeTimeout: HANDSHAKE_MS, cert: first.cert, key: first.key },
    enterBy(entrance, app),
  );
  limitConnectionsByAddress(server);
  return {
    ...(await open(server, binding)),
    get credentials() {
      return credentials;
    },
    present(next) {
      if (next.cert !== credentials.cert) server.setSecureContext({ cert: next.cert, key: next.key });
      credentials = next;
    },
  };
}

/** Plain HTTP, answering only to the proxy's public name. */
export async function listenBehindProxy(
  app: HttpServer,
  binding: Binding,
  publicUrl: string,
): Promise<Listener> {
  const { protocol, origin } = new URL(publicUrl);
  const entrance: Entrance = {
    isBehindProxy: true,
    originOf: (host) => (URL.parse(`${protocol}//${host}`)?.origin === origin ? origin : undefined),
  };
  return { ...(await open(createServer(LISTENER_OPTIONS, enterBy(entrance, app)), binding)), present() {} };
}
