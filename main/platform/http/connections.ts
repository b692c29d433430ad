import type { IncomingMessage, Server } from 'node:http';
import type { Socket } from 'node:net';

const HEADERS_MS = 15_000;
/** Enough for the largest upload on a slow wireless link. */
const REQUEST_MS = 20 * 60_000;
const KEEP_ALIVE_MS = 72_000;
const MOST_CONNECTIONS_FROM_ONE_ADDRESS = 2048;

/** A body that brings fewer bytes than this in a whole period has stalled. */
const SLOWEST_BODY = { bytes: 8 * 1024, periodMs: 15_000 };

/** The options that every listener is made with. */
export const LISTENER_OPTIONS = {
  headersTimeout: HEADERS_MS,
  requestTimeout: REQUEST_MS,
  keepAliveTimeout: KEEP_ALIVE_MS,
  connectionsCheckingInterval: 5000,
};

interface Arrival {
  request: IncomingMessage;
  bytesAtLastLook?: number;
}

/** Cuts off clients that send a body too slowly, with one timer for all of them. */
export function cutOffSlowBodies(server: Server, slowest = SLOWEST_BODY): void {
  const arrivals = new Map<Socket, Arrival>();
  server.on('request', (request) => arrivals.set(request.socket, { request }));
  const timer = setInterval(() => {
    for (const [socket, arrival] of arrivals) {
      const { request, bytesAtLastLook = -Infinity } = arrival;
      // Unread bytes mean that the wait is ours.
      const isOurTurn = request.readableLength > 0;
      if (request.complete || socket.destroyed) arrivals.delete(socket);
      else if (!isOurTurn && socket.bytesRead - bytesAtLastLook < slowest.bytes) socket.destroy();
      else arrival.bytesAtLastLook = isOurTurn ? undefined : socket.bytesRead;
    }
  }, slowest.periodMs).unref();
  server.on('connection', (socket) => socket.once('close', () => arrivals.delete(socket)));
  server.on('secureConnection', (socket: Socket) => socket.once('close', () => arrivals.delete(socket)));
  server.on('close', () => clearInterval(timer));
}

/** Keeps one machine from taking every connection that the system allows. */
export function limitConnectionsByAddress(server: Server): void {
  const open = new Map<string | undefined, number>();
  server.on('connection', (socket) => {
    const address = socket.remoteAddress;
    const count = (open.get(address) ?? 0) + 1;
    if (count > MOST_CONNECTIONS_FROM_ONE_ADDRESS) return void socket.destroy();
    open.set(address, count);
    socket.once('close', () => {
      const left = open.get(address)! - 1;
      if (left > 0) open.set(address, left);
      else open.delete(address);
    });
  });
}
