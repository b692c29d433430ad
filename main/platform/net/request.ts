import { pipeline, type Readable, Transform } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import type { Dispatcher } from 'undici';
import { NetError, toNetError } from './errors.ts';
import type { NetPolicy } from './policy.ts';

const MOST_REDIRECTS = 5;
const SILENCE_MS = 30_000;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const HEADERS_FOR_ANY_ORIGIN = new Set(['accept', 'range', 'user-agent']);

export interface NetRequest {
  policy?: NetPolicy;
  method?: 'GET' | 'HEAD' | 'POST';
  /** With lowercase names. */
  headers?: Record<string, string>;
  body?: string | Uint8Array;
  signal?: AbortSignal;
  /** The longest wait for the headers, and then for each piece of the body. 30 seconds by default. */
  silenceMs?: number;
  /** The body fails as `too_large` past this size, counted after decompression. */
  maxBytes?: number;
}

export interface NetResponse {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  /** Where the redirects ended. */
  url: URL;
  /** Read it to its end, or destroy it. It fails with a NetError, or with the signal's reason. */
  body: Readable;
}

/** Checks a URL against the request's policy, and gives the connection pool that may serve it. */
type PoolFor = (url: URL) => Promise<Dispatcher>;

export async function request(poolFor: PoolFor, first: URL, options: NetRequest): Promise<NetResponse> {
  const { method = 'GET', body, signal, silenceMs = SILENCE_MS } = options;
  let headers: Record<string, string> = { 'user-agent': 'Assay', ...options.headers };
  let url = first;
  const failure = (error: unknown): Error => (signal?.aborted ? signal.reason : toNetError(error, url.host));
  try {
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const pool = await poolFor(url);
      const response = await pool.request({
        origin: url.origin,
        path: url.pathname + url.search,
        method,
        headers,
        body,
        signal,
        headersTimeout: silenceMs,
        bodyTimeout: silenceMs,
      });
      const { statusCode: status, headers: answered } = response;
      if (!REDIRECTS.has(status) || typeof answered.location !== 'string') {
        return { status, headers: answered, url, body: bodyOf(response, url, options.maxBytes, failure) };
      }
      await response.body.dump();
      const next = URL.parse(answered.location, url.href);
      if (!next) throw new NetError('blocked', `${url.host} redirected to something that is not a URL`);
      const sameOrigin = next.origin === url.origin;
      if (method === 'POST' && (!sameOrigin || status < 307)) {
        throw new NetError(
          'blocked',
          `${url.host} redirected to ${next.origin}, where the request may not go`,
        );
      }
      if (!sameOrigin) {
        headers = Object.fromEntries(
          Object.entries(headers).filter(([name]) => HEADERS_FOR_ANY_ORIGIN.has(name)),
        );
      }
      url = next;
    }
  } catch (error) {
    throw failure(error);
  }
  throw new NetError('blocked', `${first.host} redirected more than ${MOST_REDIRECTS} times`);
}

function bodyOf(
  { body, headers }: Dispatcher.ResponseData,
  url: URL,
  maxBytes = Infinity,
  failure: (error: unknown) => Error,
): Readable {
  const tooLarge = (): NetError => new NetError('too_large', `${url.host} sent more than ${maxBytes} bytes`);
  let bytes = 0;
  const counted = new Transform({
    transform(chunk: Buffer, _encoding, done) {
      bytes += chunk.length;
      done(bytes > maxBytes ? tooLarge() : null, chunk);
    },
    destroy(error, done) {
      body.destroy();
      done(error && failure(error));
    },
  });
  // Whoever reads later still learns of the error, from the stream's own state.
  counted.on('error', () => {});
  const encoding = String(headers['content-encoding']).toLowerCase();
  const decoder = /gzip|deflate/.test(encoding)
    ? createUnzip()
    : encoding === 'br' && createBrotliDecompress();
  const source = decoder ? pipeline(body, decoder, () => {}) : body;
  source.on('error', (error) => counted.destroy(error)).pipe(counted);
  if (Number(headers['content-length']) > maxBytes) counted.destroy(tooLarge());
  return counted;
}
