import type { ChatBody } from '#shared/contracts/suites/chat.ts';
import type { Usage } from '#shared/models/cost.ts';
import type { Net, NetResponse } from '../../net/index.ts';
import { anthropicBody } from '../anthropic.ts';
import { PROTOCOLS } from '../complete.ts';
import { conceding } from '../dialect.ts';
import { ModelError } from '../errors.ts';
import { refuseIfTruncated } from '../ollama.ts';
import { openAiUsage } from '../openai.ts';
import { estimateTextTokens } from '../tokens.ts';
import { apiUrl, readJson, send } from '../transport.ts';
import type { Endpoint, WireReply } from '../types.ts';
import { toChunks, toCompletion } from './anthropic-chat.ts';
import { type Chat, passedThrough, wishesOf } from './chat-request.ts';
import { type Chunk, DONE, eventsOf } from './events.ts';
import { fromChat } from './from-chat.ts';

export interface Relayed {
  usage: Usage;
  /** The whole answer in OpenAI's protocol or, for a stream, the text that it carried. */
  text: string;
}

/** Passes a chat to an endpoint of either protocol. A stream goes to `onChunk` piece by piece. */
export async function relay(
  net: Net,
  endpoint: Endpoint,
  chat: Chat,
  onChunk: (json: string) => Promise<void>,
  signal: AbortSignal,
): Promise<Relayed> {
  const url = apiUrl(endpoint, PROTOCOLS[endpoint.protocol].path);
  const response = await conceding(endpoint, wishesOf(chat.body), (adapted) =>
    send(net, adapted, url, { body: bodyFor(adapted, chat), signal }),
  );
  const { text, ...reply } = chat.body.stream
    ? await relayStream(endpoint, chat, response, onChunk)
    : await relayWhole(endpoint, response);
  const sentTokens = estimateTextTokens(textsOf(chat.body));
  await refuseIfTruncated(net, endpoint, reply, sentTokens, { signal });
  return { text, usage: reply.usage ?? { inputTokens: sentTokens, outputTokens: estimateTextTokens(text) } };
}

function bodyFor(endpoint: Endpoint, chat: Chat): string {
  if (endpoint.protocol === 'openai') return passedThrough(endpoint, chat);
  const stream = chat.body.stream ?? undefined;
  return JSON.stringify({ ...anthropicBody(endpoint, fromChat(chat.body)), stream });
}

type Heard = Pick<WireReply, 'usage' | 'fromOllama'> & { text: string };

async function relayWhole(endpoint: Endpoint, response: NetResponse): Promise<Heard> {
  const answer = await readJson(endpoint, response);
  const reply = PROTOCOLS[endpoint.protocol].read(endpoint, answer);
  const completion = endpoint.protocol === 'openai' ? (answer as object) : toCompletion(reply);
  return { ...reply, text: JSON.stringify({ ...completion, model: endpoint.id }) };
}

async function relayStream(
  endpoint: Endpoint,
  { body }: Chat,
  response: NetResponse,
  onChunk: (json: string) => Promise<void>,
): Promise<Heard> {
  const events = eventsOf(endpoint, response);
  const chunks: AsyncIterable<Chunk> = endpoint.protocol === 'openai' ? events : toChunks(events);
  const heard: Heard = { text: '', usage: null };
  let isFinished = false;
  for await (const chunk of chunks) {
    if (chunk === DONE) {
      isFinished ||= heard.text !== '';
      continue;
    }
    const [choice] = chunk.choices ?? [];
    const calls = choice?.delta?.tool_calls?.map(
      (call) => (call.function?.name ?? '') + (call.function?.arguments ?? ''),
    );
    heard.text += (choice?.delta?.content ?? '') + (calls?.join('') ?? '');
    if (chunk.usage) heard.usage = openAiUsage.safeParse(chunk.usage).data ?? null;
    heard.fromOllama = chunk.system_fingerprint === 'fp_ollama';
    isFinished ||= Boolean(choice?.finish_reason);
    if (choice || body.stream_options?.include_usage)
      await onChunk(JSON.stringify({ ...chunk, model: endpoint.id }));
  }
  if (!isFinished) throw new ModelError(endpoint, 'bad_output', { detail: 'its stream ended early' });
  return heard;
}

function textsOf({ messages }: ChatBody): string {
  const parts = messages.flatMap(({ content }) =>
    Array.isArray(content) ? content.map((part) => part?.text) : [content],
  );
  return parts.filter((part) => typeof part === 'string').join('');
}
