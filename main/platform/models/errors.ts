import { Refusal } from '#shared/errors.ts';
import type { NetResponse } from '../net/index.ts';
import type { Endpoint, ModelReply } from './types.ts';

const FAILURES = {
  auth: { status: 502, says: 'rejected its key. Enter a new one under Settings → Models' },
  quota: { status: 502, says: 'has run out of quota or credit' },
  not_found: { status: 502, says: 'was not found. Check its base URL and model name' },
  blocked: { status: 502, says: 'may not be called' },
  offline: { status: 503, says: 'is out of reach' },
  unreachable: { status: 502, says: 'is out of reach' },
  timeout: { status: 504, says: 'did not answer in time' },
  rate: { status: 429, says: 'is limiting the rate of calls' },
  server: { status: 502, says: 'failed' },
  context_overflow: { status: 400, says: 'was sent more than its context window holds' },
  rejected: { status: 400, says: 'rejected the request' },
  bad_output: { status: 502, says: 'gave a reply that cannot be read' },
  cut_short: { status: 502, says: 'was cut short before it finished its reply' },
  refused: { status: 502, says: 'refused to answer' },
};

export type ModelFailure = keyof typeof FAILURES;

const PASSING: ModelFailure[] = ['unreachable', 'timeout', 'rate', 'server'];
const LASTING: ModelFailure[] = ['auth', 'quota', 'not_found', 'blocked', 'offline'];
const DETAIL_LENGTH = 300;
const OVERFLOW =
  /context[_ ](length|size|window)|exceed_context|(prompt|input) is too long|too many (input )?tokens|maximum (model|prompt) length/i;
const NO_QUOTA = /insufficient_quota|current quota|credit balance|spend(ing)? (cap|limit)|usage limits/i;

interface Circumstances {
  detail?: string;
  retryAfterSeconds?: number;
  reply?: ModelReply;
}

/** A failed call. Its message is safe to show and to store. */
export class ModelError extends Refusal {
  readonly kind: ModelFailure;
  /** The reply that cannot be used, whose tokens were still paid for. */
  readonly reply: ModelReply | undefined;
  readonly #detail: string;

  constructor(endpoint: Endpoint, kind: ModelFailure, circumstances: Circumstances = {}) {
    const { detail = '', retryAfterSeconds, reply } = circumstances;
    const { status, says } = FAILURES[kind];
    const shown = detail && !endpoint.confidential ? ` (${withoutKey(endpoint, detail)})` : '';
    super(status, `The model ${endpoint.id} ${says}${shown}`, {
      code: kind === 'context_overflow' ? 'context_length_exceeded' : `model_${kind}`,
      retryAfterSeconds,
    });
    this.kind = kind;
    this.reply = reply;
    this.#detail = detail;
  }

  /** The same call may work a little later. */
  get mayPass(): boolean {
    return PASSING.includes(this.kind);
  }

  /** Every other call to this endpoint would fail the same way, so long work should stop. */
  get failsEveryCall(): boolean {
    return LASTING.includes(this.kind);
  }

  /** Whether the endpoint's own words match. */
  mentions(pattern: RegExp): boolean {
    return pattern.test(this.#detail);
  }
}

function withoutKey(endpoint: Endpoint, detail: string): string {
  const key = endpoint.key();
  return (key ? detail.replaceAll(key, '[key]') : detail).replace(/\s+/g, ' ').slice(0, DETAIL_LENGTH);
}

export function httpFailure(endpoint: Endpoint, { status, headers }: NetResponse, body: string): ModelError {
  const kind = kindOf(status, body);
  // Services quote part of a wrong key.
  const detail = kind === 'auth' ? `HTTP ${status}` : `HTTP ${status}${explanation(body)}`;
  return new ModelError(endpoint, kind, { detail, retryAfterSeconds: retryAfter(headers) });
}

function kindOf(status: number, body: string): ModelFailure {
  if (status === 401 || status === 403) return 'auth';
  if (status === 402 || (status < 500 && NO_QUOTA.test(body))) return 'quota';
  if (status === 429) return 'rate';
  if (status === 413 || OVERFLOW.test(body)) return 'context_overflow';
  // llama.cpp answers this way when it is sent an image that it cannot see.
  if (status === 500 && body.includes('input is not supported')) return 'rejected';
  if (status === 404 || status === 405) return 'not_found';
  return status >= 500 || status === 408 || status === 409 ? 'server' : 'rejected';
}

function explanation(body: string): string {
  try {
    const { error, message, detail } = JSON.parse(body);
    const said: unknown = error?.message ?? error ?? message ?? detail;
    return said ? `: ${typeof said === 'string' ? said : JSON.stringify(said)}` : '';
  } catch {
    return '';
  }
}

function retryAfter(headers: NetResponse['headers']): number | undefined {
  const header = String(headers['retry-after']);
  const readings = [
    Number(headers['retry-after-ms']) / 1000,
    Number(header),
    Math.max(0, Date.parse(header) - Date.now()) / 1000,
  ];
  return readings.find((seconds) => seconds >= 0);
}
