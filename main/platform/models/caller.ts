import { costMicros } from '#shared/models/cost.ts';
import type { Net } from '../net/index.ts';
import { anthropicCaller } from './anthropic.ts';
import { concession, isOneOff, type Wishes } from './dialect.ts';
import { ModelError } from './errors.ts';
import { refuseIfTruncated } from './ollama.ts';
import { openAiCaller } from './openai.ts';
import { type Chat, wishesOf } from './relay/chat-request.ts';
import { relay, type Relayed } from './relay/relay.ts';
import { withRetries } from './retry.ts';
import { estimateInputTokens, estimatePromptText, estimateTextTokens } from './tokens.ts';
import { clientFailure } from './transport.ts';
import type { CallOptions, Endpoint, ModelReply, ModelRequest, WireReply } from './types.ts';

/** An estimate this many times the context is too long by any tokenizer's count. */
const SURELY_TOO_LONG = 1.5;

/** Calls one endpoint, and remembers which optional fields it rejects. */
export class Caller {
  readonly #net: Net;
  readonly #endpoint: Endpoint;
  #call?: ReturnType<typeof openAiCaller>;

  constructor(net: Net, endpoint: Endpoint) {
    this.#net = net;
    this.#endpoint = { ...endpoint, dialect: { ...endpoint.dialect } };
  }

  async complete(request: ModelRequest, options: CallOptions): Promise<ModelReply> {
    const endpoint = this.#endpoint;
    const { contextTokens } = endpoint;
    if (contextTokens && estimatePromptText(request) > contextTokens * SURELY_TOO_LONG) {
      throw new ModelError(endpoint, 'context_overflow', { detail: `it holds ${contextTokens} tokens` });
    }
    let started = 0;
    const wire = await withRetries(() => {
      started = performance.now();
      return this.#conceding(request, (caller) => caller.#attempt(request, options.signal));
    }, options);
    const reply = toReply(endpoint, request, wire, performance.now() - started);

    await refuseIfTruncated(this.#net, endpoint, wire, () => estimatePromptText(request), {
      ...options,
      reply,
    });
    if (reply.stop === 'cut_short' || reply.stop === 'refused') {
      throw new ModelError(endpoint, reply.stop, { reply });
    }
    return reply;
  }

  relay(chat: Chat, onChunk: (json: string) => Promise<void>, signal: AbortSignal): Promise<Relayed> {
    return this.#conceding(wishesOf(chat.body), (caller) =>
      relay(this.#net, caller.#endpoint, chat, onChunk, signal),
    );
  }

  async #attempt(request: ModelRequest, signal?: AbortSignal): Promise<WireReply> {
    const endpoint = this.#endpoint;
    this.#call ??= (endpoint.protocol === 'openai' ? openAiCaller : anthropicCaller)(this.#net, endpoint);
    const call = await this.#call;
    try {
      return await call(request, signal);
    } catch (error) {
      signal?.throwIfAborted();
      throw clientFailure(endpoint, error);
    }
  }

  /** Makes an attempt again for each optional field that the endpoint rejects, doing without it. */
  async #conceding<Result>(wishes: Wishes, attempt: (caller: Caller) => Promise<Result>): Promise<Result> {
    const used = { ...this.#endpoint.dialect };
    try {
      return await attempt(this);
    } catch (error) {
      const change = error instanceof ModelError && concession(used, wishes, error);
      if (!change) throw error;
      const caller = isOneOff(change, wishes) ? new Caller(this.#net, this.#endpoint) : this;
      Object.assign(caller.#endpoint.dialect, change);
      return caller.#conceding(wishes, attempt);
    }
  }
}

function toReply(endpoint: Endpoint, request: ModelRequest, wire: WireReply, latencyMs: number): ModelReply {
  const { message, stop, logprobs } = wire;
  const { content: text, toolCalls = [] } = message;
  const usage = wire.usage ?? {
    inputTokens: estimateInputTokens(request),
    outputTokens: estimateTextTokens(text + toolCalls.map((call) => call.arguments).join('')),
    cacheReadTokens: 0,
    cacheWriteTokens: 0,
  };
  return {
    text,
    toolCalls,
    stop,
    logprobs,
    usage,
    costMicros: costMicros(endpoint, usage),
    latencyMs,
    message,
  };
}
