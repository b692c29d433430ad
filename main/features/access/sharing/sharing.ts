import { X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import pLimit from 'p-limit';
import { explainListening, portOf } from '#platform/http/listen.ts';
import type { HttpServer } from '#platform/http/server.ts';
import type { Platform } from '#platform/platform.ts';
import { setting } from '#platform/store/settings.ts';
import type { Store } from '#platform/store/store.ts';
import type { SharedAddress, SharingState } from '#shared/contracts/access/sharing.ts';
import { Refusal } from '#shared/errors.ts';
import {
  covers,
  type Credentials,
  generatedCredentials,
  ownCredentials,
  uploadedCredentials,
  uploadedFingerprint,
} from './certificates.ts';
import { listenBehindProxy, type Listener, listenSecurely } from './listener.ts';
import { LOOPBACK_NAMES, machineNames } from './names.ts';

export const sharingSetting = setting<{ isOn: boolean; port?: number }>('sharing', { isOn: false });

export interface SharingOptions {
  /** Share for this run, whatever the switch in Settings says. */
  lan?: boolean;
  /** By default, the port after the loopback one. */
  lanPort?: number;
  /** The one address to share on. By default, all of the machine's. */
  lanHost?: string;
  /** Paths of the team's own certificate and key. */
  certificateFiles?: { cert: string; key: string };
  /** The public URL of a proxy in front. Sharing then speaks plain HTTP. */
  behindProxy?: string;
}

type StartOptions = SharingOptions & { port: number };

/** Opens and closes the listener that other machines reach. */
export class Sharing {
  readonly #platform: Platform;
  readonly #app: HttpServer;
  readonly #options: StartOptions;
  readonly #inTurn = pLimit(1);
  #listener: Listener | undefined;
  problem: string | null = null;

  constructor(platform: Platform, app: HttpServer, options: StartOptions) {
    this.#platform = platform;
    this.#app = app;
    this.#options = options;
  }

  /** Starts sharing, or moves it to another port. If that fails, nothing changes. */
  open(port?: number): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#listener && (port ?? this.#listener.port) === this.#listener.port) return;
      const listener = await this.#listenAtBest(port ?? this.#chosenPort());
      this.#listener?.close();
      this.#listener = listener;
      this.problem = null;
      await this.#platform.net.guardOwnPort(listener.port);
    });
  }

  close(): Promise<void> {
    return this.#inTurn(() => {
      this.#listener?.close();
      this.#listener = undefined;
      this.problem = null;
    });
  }

  /** Takes up a new address, a renewal or another certificate. Open connections go on. */
  refreshCertificate(): Promise<void> {
    return this.#inTurn(async () => {
      const before = this.#listener?.credentials;
      if (!before) return;
      const credentials = await this.#credentials();
      this.#listener?.present(credentials);
      if (credentials.cert !== before.cert) this.#platform.events.publish(null, 'sharing');
    });
  }

  trustedCertificate(): string | undefined {
    return this.#listener?.credentials?.trusted;
  }

  address(): SharedAddress | null {
    if (!this.#listener) return null;
    const { port, credentials } = this.#listener;
    if (!credentials) return { urls: [this.#options.behindProxy!], port, certificate: null };
    const { source, server, trusted } = credentials;
    const hosts = source === 'generated' ? this.#names() : namesIn(server);
    return {
      urls: hosts.map((host) => new URL(`https://${isIP(host) === 6 ? `[${host}]` : host}:${port}`).origin),
      port,
      certificate: {
        source,
        fingerprint: new X509Certificate(trusted).fingerprint256,
        serverFingerprint: server.fingerprint256,
        expiresAt: server.validToDate.toISOString(),
      },
    };
  }

  state(): SharingState {
    return {
      address: this.address(),
      port: this.#listener?.port ?? this.#chosenPort() ?? this.#nextPort(),
      uploadedFingerprint: uploadedFingerprint(this.#platform.store),
      problem: this.problem,
    };
  }

  #chosenPort(): number | undefined {
    return this.#options.lanPort ?? sharingSetting.read(this.#platform.store).port;
  }

  #nextPort(): number {
    return (portOf(this.#app.server) + 1) % 65_536;
  }

  async #listenAtBest(chosen: number | undefined): Promise<Listener> {
    const port = chosen ?? this.#nextPort();
    try {
      return await this.#listen(port);
    } catch (error) {
      const anyPortWillDo = chosen === undefined && this.#options.port === 0;
      if (anyPortWillDo && (error as NodeJS.ErrnoException).code === 'EADDRINUSE') return this.#listen(0);
      throw explainListening(error, port, 'Choose another under Settings, or with --lan-port.');
    }
  }

  async #listen(port: number): Promise<Listener> {
    const { lanHost: host, behindProxy } = this.#options;
    return behindProxy
      ? listenBehindProxy(this.#app, { port, host }, behindProxy)
      : listenSecurely(this.#app, { port, host }, await this.#credentials());
  }

  #names(): string[] {
    const { lanHost } = this.#options;
    return lanHost && lanHost !== '0.0.0.0' && lanHost !== '::' ? [lanHost] : machineNames();
  }

  async #credentials(): Promise<Credentials> {
    const files = this.#options.certificateFiles;
    if (files)
      return ownCredentials({ cert: await readPem(files.cert), key: await readPem(files.key) }, 'files');
    return (
      uploadedCredentials(this.#platform) ??
      generatedCredentials(this.#platform, [...new Set([...this.#names(), ...LOOPBACK_NAMES])])
    );
  }
}

function readPem(path: string): Promise<string> {
  return readFile(path, 'utf8').catch((error: NodeJS.ErrnoException) => {
    throw new Refusal(400, `${path} could not be read (${error.code})`);
  });
}

/** The names in a team's certificate that someone could type. */
function namesIn(certificate: X509Certificate): string[] {
  const listed = Array.from((certificate.subjectAltName ?? '').matchAll(/(?:DNS|IP Address):([\w.:-]+)/g));
  const names = new Set([...listed.map(([, name]) => name!), ...machineNames()]);
  return [...names].filter((name) => covers(certificate, name));
}

const running = new WeakMap<Store, Sharing>();

export function sharingOf({ store }: Platform): Sharing {
  const sharing = running.get(store);
  if (!sharing) throw new Refusal(503, 'Assay is still starting', { retryAfterSeconds: 1 });
  return sharing;
}

/** Shares the workstation if the options or the switch say so. */
export async function startSharing(
  platform: Platform,
  app: HttpServer,
  options: StartOptions,
): Promise<Sharing> {
  const sharing = new Sharing(platform, app, options);
  running.set(platform.store, sharing);
  if (options.lan) await sharing.open();
  else if (sharingSetting.read(platform.store).isOn) {
    // The owner must still get in, to mend whatever is wrong.
    await sharing.open().catch((error: unknown) => {
      if (error instanceof Refusal) sharing.problem = error.message;
      else {
        platform.log.fault('starting to share', error);
        sharing.problem = 'Sharing could not start. The log in the data folder has the details.';
      }
    });
  }
  return sharing;
}
