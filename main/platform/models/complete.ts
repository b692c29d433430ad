import { costMicros } from '#shared/models/cost.ts';
import type { Net } from '../net/index.ts';
import { anthropicBody, readMessage } from './anthropic.ts';
import { conceding } from './dialect.ts';
import { ModelError } from './errors.ts';
import { refuseIfTruncated } from './ollama.ts';
import { openAiBody, readCompletion } from './openai.ts';
import { withRetries } from './retry.ts';
import { estimateInputTokens, estimatePromptText, estimateTextTokens } from './tokens.ts';
import { apiUrl, readJson, send } from './transport.ts';
import type { CallOptions, Endpoint, ModelReply, ModelRequest, WireReply } from './types.ts';

/** An estimate this many times the context is too long by any tokenizer's count. */
const SURELY_TOO_LONG = 1.5;

export const PROTOCOLS = {
  openai: { path: '/chat/completions', write: openAiBody, read: readCompletion },
  anthropic: { path: '/messages', write: anthropicBody, read: readMessage },
};

/** Asks for a whole reply, and refuses one that cannot be used. */
export async function complete(
  net: Net,
  endpoint: Endpoint,
  request: ModelRequest,
  options: CallOptions,
): Promise<ModelReply> {
  const { contextTokens } = endpoint;
  const { signal } = options;
  const sentTokens = estimatePromptText(request);
  if (contextTokens && sentTokens > contextTokens * SURELY_TOO_LONG) {
    throw new ModelError(endpoint, 'context_overflow', { detail: `it holds ${contextTokens} tokens` });
  }
  let started = 0;
  const wire = await withRetries(() => {
    started = performance.now();
    return conceding(endpoint, request, (adapted) => attempt(net, adapted, request, signal));
  }, options);
  const reply = toReply(endpoint, request, wire, performance.now() - started);

  await refuseIfTruncated(net, endpoint, wire, sentTokens, { signal, reply });
  if (wire.stop === 'cut_short' || wire.stop === 'refused')
    throw new ModelError(endpoint, wire.stop, { reply });
  return reply;
}

async function attempt(
  net: Net,
  endpoint: Endpoint,
  request: ModelRequest,
  cancel?: AbortSignal,
): Promise<WireReply> {
  const { path, write, read } = PROTOCOLS[endpoint.protocol];
  const body = JSON.stringify(write(endpoint, request));
  const late = new AbortController();
  using _deadline = setTimeout(
    () => late.abort(new ModelError(endpoint, 'timeout')),
    endpoint.timeoutSeconds * 1000,
  );
  const signal = cancel ? AbortSignal.any([cancel, late.signal]) : late.signal;
  const response = await send(net, endpoint, apiUrl(endpoint, path), { body, signal });
  return read(endpoint, await readJson(endpoint, response));
}

function toReply(endpoint: Endpoint, request: ModelRequest, wire: WireReply, latencyMs: number): ModelReply {
  const { content: text, toolCalls = [] } = wire.message;
  const usage = wire.usage ?? {
    inputTokens: estimateInputTokens(request),
    outputTokens: estimateTextTokens(text + toolCalls.map((call) => call.arguments).join('')),
  };
  return { ...wire, text, toolCalls, usage, costMicros: costMicros(endpoint, usage), latencyMs };
}
