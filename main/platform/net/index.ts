import type { Socket } from 'node:net';
import type { Agent, buildConnector } from 'undici';
import type { Base } from '../base.ts';
import type { Tx } from '../store/tx.ts';
import { Dialler, type Network, REAL_NETWORK } from './dialler.ts';
import { NetError } from './errors.ts';
import { isAllowed, type NetPolicy, urlProblem } from './policy.ts';
import { type NetRequest, type NetResponse, request } from './request.ts';

export { NetError } from './errors.ts';
export { allowedPlace, type NetPolicy } from './policy.ts';
export type { NetRequest, NetResponse } from './request.ts';

export interface NetOptions {
  /** Make no connection beyond loopback. */
  offline?: boolean;
  network?: Network;
}

/** The one way out to the network. Its calls fail with a NetError, or with the signal's reason. */
export interface Net {
  /** Why the policy refuses a URL, worded to follow the name of its field. Needs no look-up. */
  urlProblem(url: string, policy?: NetPolicy): string | null;
  /** Follows redirects, checking each. Any final status is an answer. */
  request(url: string, options?: NetRequest): Promise<NetResponse>;
  /** A plain TCP connection to the host and port of an http or https URL. */
  connect(url: string, policy?: NetPolicy, signal?: AbortSignal): Promise<Socket>;
  /** Puts a port that the server listens on out of reach, for commands beside it too. */
  guardOwnPort(port: number): Promise<void>;
  /** True under `--offline`, which the switch cannot undo. */
  readonly forcedOffline: boolean;
  isOffline(): boolean;
  /** Whether working offline keeps this URL out of reach. */
  isCutOff(url: string): boolean;
  /** Sets the Work offline switch. Switching it on cuts open connections. */
  setOffline(tx: Tx, offline: boolean): void;
  close(): Promise<void>;
}

export function createNet({ store }: Base, options: NetOptions): Net {
  const { offline = false, network = REAL_NETWORK } = options;
  const dialler = new Dialler(store, network, offline);
  // Kept apart, so that a connection opened for an allowed place never serves a stricter policy.
  const pools = new Map<boolean, Promise<Agent>>();

  function check(url: URL, policy: NetPolicy): boolean {
    const problem = urlProblem(url, policy);
    if (problem) throw new NetError('blocked', `The address ${problem}`);
    dialler.checkOnline(url);
    return isAllowed(url, policy);
  }

  function poolFor(url: URL, policy: NetPolicy): Promise<Agent> {
    const allowed = check(url, policy);
    const pool = pools.get(allowed) ?? createPool(dialler, allowed, network.ca);
    pools.set(allowed, pool);
    return pool;
  }

  return {
    urlProblem: (url, policy = {}) => urlProblem(URL.parse(url), policy),
    request: async (url, given = {}) => request(poolFor, parse(url), given),
    connect: async (url, policy = {}, signal) => dialler.dial(parse(url), check(parse(url), policy), signal),
    guardOwnPort: (port) => dialler.guardOwnPort(port),
    forcedOffline: offline,
    isOffline: () => dialler.isOffline(),
    isCutOff: (url) => dialler.isCutOff(parse(url)),
    setOffline: (tx, value) => dialler.setOffline(tx, value),
    async close() {
      for (const pool of pools.values()) await (await pool).destroy();
      await dialler.close();
    },
  };
}

function parse(url: string): URL {
  const parsed = URL.parse(url);
  if (!parsed) throw new NetError('blocked', 'The address is not a URL');
  return parsed;
}

async function createPool(dialler: Dialler, allowed: boolean, ca?: string): Promise<Agent> {
  const undici = await import('undici');
  const secure = undici.buildConnector({ ca });
  const connect: buildConnector.connector = (target, done) => {
    dialler.dial(new URL(`${target.protocol}//${target.host}`), allowed).then(
      (httpSocket) =>
        target.protocol === 'https:' ? secure({ ...target, httpSocket }, done) : done(null, httpSocket),
      (error: Error) => done(error, null),
    );
  };
  return new undici.Agent({ connect });
}
