import {
  type Content,
  type Endpoint,
  estimateInputTokens,
  ModelError,
  type ModelGateway,
} from '#platform/models/index.ts';
import type { TypedAnswer } from '#shared/contracts/questions/questions.ts';
import { Refusal } from '#shared/errors.ts';
import { readAnswers } from './answers.ts';
import { requestFor } from './prompt.ts';
import type { Question } from './question.ts';
import type { Outcome } from './request-log.ts';

/** Assumed of a model whose context was not given, since some servers cut a long prompt silently. */
const ASSUMED_CONTEXT_TOKENS = 65_536;

interface Asking {
  endpoint: Endpoint;
  questions: readonly Question[];
  content: Content[];
  signal: AbortSignal;
  /** Is told what the call cost, even if its reply cannot be used. */
  outcome: Outcome;
}

export async function ask(
  models: ModelGateway,
  { endpoint, questions, content, signal, outcome }: Asking,
): Promise<TypedAnswer[]> {
  const request = requestFor(questions, content);
  const context = endpoint.contextTokens ?? ASSUMED_CONTEXT_TOKENS;
  outcome.model = endpoint.id;
  if (estimateInputTokens(request) > context) throw tooLong(`Its context is set to ${context} tokens`);
  try {
    const reply = await models.complete(endpoint, request, { signal });
    outcome.paid = reply;
    return readAnswers(questions, reply);
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    outcome.paid = error.reply;
    throw error.kind === 'context_overflow' ? tooLong(error.message) : error;
  }
}

function tooLong(detail: string): Refusal {
  const message = `state and questions together are too long for the model, so send less. ${detail}`;
  return new Refusal(400, message, { field: 'state', code: 'context_length_exceeded' });
}
