import type { NetResponse } from '../../net/index.ts';
import { ModelError } from '../errors.ts';
import { parseReply, throwAsModelError } from '../transport.ts';
import type { Endpoint } from '../types.ts';

/** One piece of a stream in OpenAI's protocol. */
export interface Chunk {
  choices?: {
    index?: number;
    delta?: { content?: string | null; tool_calls?: { function?: { name?: string; arguments?: string } }[] };
    finish_reason?: string | null;
  }[];
  usage?: unknown;
  system_fingerprint?: unknown;
}

/** Stands for OpenAI's closing `[DONE]`. */
export const DONE: Chunk = {};

/** The JSON of each server-sent event, as it arrives. Both protocols put one on a line. */
export async function* eventsOf(endpoint: Endpoint, { body }: NetResponse): AsyncGenerator<object> {
  let unfinished = '';
  try {
    for await (const piece of body.setEncoding('utf8') as AsyncIterable<string>) {
      const lines = piece.split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? '';
      for (const line of lines) {
        const data = line.startsWith('data:') ? line.slice('data:'.length).trim() : '';
        if (data === '[DONE]') yield DONE;
        if (!data.startsWith('{')) continue;
        const event = parseReply(endpoint, data) as { error?: { message?: unknown } };
        if (event.error)
          throw new ModelError(endpoint, 'server', {
            detail: JSON.stringify(event.error.message ?? event.error),
          });
        yield event;
      }
    }
  } catch (error) {
    throwAsModelError(endpoint, error);
  }
}
