import { createPrivateKey, X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';
import type { Platform } from '#platform/platform.ts';
import type { Reader } from '#platform/store/reader.ts';
import { type Setting, setting } from '#platform/store/settings.ts';
import type { SharedAddress } from '#shared/contracts/access/sharing.ts';
import { Refusal } from '#shared/errors.ts';
import { DAY_MS } from '#shared/units.ts';
import type { KeyPair } from './issue.ts';

const RENEW_WITHIN_MS = 30 * DAY_MS;

/** Each holds its key sealed. */
const authoritySetting = setting<KeyPair | null>('certificate authority', null);
const serverSetting = setting<KeyPair | null>('server certificate', null);
export const uploadedSetting = setting<KeyPair | null>('uploaded certificate', null);

/** What the listener presents. `cert` is the whole chain. */
export interface Credentials extends KeyPair {
  source: NonNullable<SharedAddress['certificate']>['source'];
  server: X509Certificate;
  /** The PEM that clients should trust. */
  trusted: string;
}

export function covers(certificate: X509Certificate, name: string): boolean {
  return (isIP(name) ? certificate.checkIP(name) : certificate.checkHost(name)) !== undefined;
}

export function sealed({ secrets }: Platform, { cert, key }: KeyPair): KeyPair {
  return { cert, key: secrets.seal(key) };
}

function unsealed({ secrets }: Platform, { cert, key }: KeyPair): KeyPair {
  return { cert, key: secrets.open(key) };
}

/** Null once it nears its end, or after a restore on a machine with another key file. */
function stillGood(platform: Platform, saved: Setting<KeyPair | null>): KeyPair | null {
  const pair = saved.read(platform.store);
  if (!pair || new X509Certificate(pair.cert).validToDate.getTime() - Date.now() < RENEW_WITHIN_MS)
    return null;
  try {
    return unsealed(platform, pair);
  } catch {
    return null;
  }
}

async function keep(platform: Platform, saved: Setting<KeyPair | null>, pair: KeyPair): Promise<KeyPair> {
  await platform.store.write((tx) => saved.save(tx, sealed(platform, pair)));
  return pair;
}

/** Clients trust the authority, which stays. The server's certificate is issued again as `names` change. */
export async function generatedCredentials(
  platform: Platform,
  names: readonly string[],
): Promise<Credentials> {
  const { issueAuthority, issueServerCertificate } = await import('./issue.ts');
  const authority =
    stillGood(platform, authoritySetting) ?? (await keep(platform, authoritySetting, await issueAuthority()));
  const fits = ({ cert }: KeyPair): boolean => {
    const certificate = new X509Certificate(cert);
    return (
      certificate.checkIssued(new X509Certificate(authority.cert)) &&
      names.every((name) => covers(certificate, name))
    );
  };
  let pair = stillGood(platform, serverSetting);
  if (!pair || !fits(pair)) {
    pair = await keep(platform, serverSetting, await issueServerCertificate(authority, names));
  }
  return {
    source: 'generated',
    cert: pair.cert + authority.cert,
    key: pair.key,
    server: new X509Certificate(pair.cert),
    trusted: authority.cert,
  };
}

export function uploadedFingerprint(store: Reader): string | null {
  const pair = uploadedSetting.read(store);
  return pair && new X509Certificate(pair.cert).fingerprint256;
}

export function uploadedCredentials(platform: Platform): Credentials | undefined {
  const pair = uploadedSetting.read(platform.store);
  return pair ? ownCredentials(unsealed(platform, pair), 'uploaded') : undefined;
}

/** Checks a team's own certificate and key. */
export function ownCredentials({ cert: given, key }: KeyPair, source: 'uploaded' | 'files'): Credentials {
  // Some tools put the key in the same file, and it must never be offered for download.
  const blocks = given.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [];
  const cert = `${blocks.join('\n')}\n`;
  const server = parsed('The certificate is not in PEM format', () => new X509Certificate(cert));
  const privateKey = parsed('The key is not a PEM private key without a passphrase', () =>
    createPrivateKey(key),
  );
  if (!server.checkPrivateKey(privateKey))
    throw new Refusal(400, 'The key does not belong to the certificate');
  if (server.validToDate.getTime() < Date.now()) {
    throw new Refusal(400, `The certificate expired on ${server.validToDate.toISOString().slice(0, 10)}`);
  }
  return { source, cert, key, server, trusted: cert };
}

function parsed<Value>(problem: string, parse: () => Value): Value {
  try {
    return parse();
  } catch {
    throw new Refusal(400, problem);
  }
}
