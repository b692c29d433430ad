import { once } from 'node:events';
import type { FastifyReply } from 'fastify';
import { handle } from '#platform/http/route.ts';
import type { Chat, Endpoint } from '#platform/models/index.ts';
import type { Platform } from '#platform/platform.ts';
import { createChatCompletion } from '#shared/contracts/suites/chat.ts';
import { codeOf, Refusal } from '#shared/errors.ts';
import type { JsonText } from '#shared/json/text.ts';
import { costMicros } from '#shared/models/cost.ts';
import { callerLeft, logging, type Outcome, sourceOf } from '#features/questions/index.ts';
import { chainFor } from './chain.ts';

/** A caller that stops reading must not hold one of the endpoint's slots for good. */
const UNREAD_MS = 60_000;
const STREAM_HEADERS = {
  'content-type': 'text/event-stream',
  'cache-control': 'no-store',
  'x-accel-buffering': 'no',
};

/** Tries each model in turn, until one has begun to answer. */
async function relayAlong(
  { models }: Platform,
  chain: Endpoint[],
  chat: Chat,
  reply: FastifyReply,
  outcome: Outcome,
): Promise<string> {
  const signal = callerLeft(reply);
  async function forward(chunk: string): Promise<void> {
    if (!reply.sent) reply.hijack().raw.writeHead(200, STREAM_HEADERS);
    if (reply.raw.write(`data: ${chunk}\n\n`)) return;
    await once(reply.raw, 'drain', { signal: AbortSignal.any([signal, AbortSignal.timeout(UNREAD_MS)]) });
  }
  const failures: { model: string; error: Refusal }[] = [];
  for (const endpoint of chain) {
    Object.assign(outcome, { model: endpoint.id, passedOver: [...failures] });
    try {
      const { text, usage } = await models.relay(endpoint, chat, forward, signal);
      outcome.paid = { usage, costMicros: costMicros(endpoint, usage) };
      outcome.response = text;
      return text;
    } catch (error) {
      signal.throwIfAborted();
      if (reply.sent || !(error instanceof Refusal)) throw error;
      failures.push({ model: endpoint.id, error });
    }
  }
  const errors = failures.map(({ error }) => error);
  outcome.error = errors.at(-1);
  throw combined(errors);
}

function combined(errors: Refusal[]): Refusal {
  const [first] = errors as [Refusal];
  const message = errors.map((error) => error.message).join('. ');
  const agree = errors.every(({ status }) => status === first.status);
  return agree
    ? new Refusal(first.status, message, first.details)
    : new Refusal(502, message, { code: 'every_model_failed' });
}

export const chatRoute = handle(createChatCompletion, async ({ platform, caller, body, request, reply }) => {
  const source = sourceOf(request);
  try {
    const call = { ...caller, kind: 'chat', requested: body.model, source } as const;
    const text = await logging(platform, call, (outcome) => {
      const chain = chainFor(platform, caller.projectId, body.model);
      return relayAlong(platform, chain, { body, source }, reply, outcome);
    });
    if (!reply.sent) return text as JsonText;
    reply.raw.end('data: [DONE]\n\n');
  } catch (error) {
    if (!reply.sent) throw error;
    // The status has gone out, so the stream itself must say that it is not whole.
    const refusal = error instanceof Refusal ? error : new Refusal(502, 'The stream broke off');
    const shaped = { message: refusal.message, type: 'server_error', code: codeOf(refusal), param: null };
    reply.raw.end(`data: ${JSON.stringify({ error: shaped })}\n\n`);
  }
  return reply;
});
