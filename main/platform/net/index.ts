import type { Socket } from 'node:net';
import type { Agent, buildConnector } from 'undici';
import { Dialler } from './dialler.ts';
import { NetError } from './errors.ts';
import { isAllowed, type NetPolicy, urlProblem } from './policy.ts';
import { type NetRequest, type NetResponse, request } from './request.ts';

export type { NetOptions } from './dialler.ts';
export { NetError } from './errors.ts';
export { allowedPlace, type NetPolicy } from './policy.ts';
export type { NetRequest, NetResponse } from './request.ts';

/** The one way out to the network. Its calls fail with a NetError, or with the signal's reason. */
export class Net extends Dialler {
  /** Kept apart, so that a connection opened for an allowed place never serves a stricter policy. */
  readonly #pools = new Map<boolean, Promise<Agent>>();

  /** Why the policy refuses a URL, worded to follow the name of its field. Needs no look-up. */
  urlProblem(url: string, policy: NetPolicy = {}): string | null {
    return urlProblem(URL.parse(url), policy);
  }

  /** Follows redirects, checking each. Any final status is an answer. */
  async request(url: string, options: NetRequest = {}): Promise<NetResponse> {
    return request((next) => this.#poolFor(this.#admit(next, options.policy)), parse(url), options);
  }

  /** A plain TCP connection to the host and port of an http or https URL. */
  async connect(url: string, policy?: NetPolicy, signal?: AbortSignal): Promise<Socket> {
    const place = parse(url);
    return this.dial(place, this.#admit(place, policy), signal);
  }

  override async close(): Promise<void> {
    for (const pool of this.#pools.values()) await (await pool).destroy();
    await super.close();
  }

  /** Refuses a URL that is out of bounds, and otherwise says whether the owner named its place. */
  #admit(url: URL, policy: NetPolicy = {}): boolean {
    const problem = urlProblem(url, policy);
    if (problem) throw new NetError('blocked', `The address ${problem}`);
    this.checkOnline(url);
    return isAllowed(url, policy);
  }

  #poolFor(allowed: boolean): Promise<Agent> {
    const pool = this.#pools.get(allowed) ?? this.#createPool(allowed);
    this.#pools.set(allowed, pool);
    return pool;
  }

  async #createPool(allowed: boolean): Promise<Agent> {
    const undici = await import('undici');
    const secure = undici.buildConnector({ ca: this.network.ca });
    const connect: buildConnector.connector = (target, done) => {
      this.dial(new URL(`${target.protocol}//${target.host}`), allowed).then(
        (httpSocket) =>
          target.protocol === 'https:' ? secure({ ...target, httpSocket }, done) : done(null, httpSocket),
        (error: Error) => done(error, null),
      );
    };
    return new undici.Agent({ connect });
  }
}

function parse(url: string): URL {
  const parsed = URL.parse(url);
  if (!parsed) throw new NetError('blocked', 'The address is not a URL');
  return parsed;
}
