import {
  jsonWish,
  type Message,
  ModelError,
  type ModelReply,
  type ModelRequest,
} from '#platform/models/index.ts';
import { excerpt } from '#shared/checks/describe.ts';
import { compileCheck } from '#shared/checks/engine.ts';
import type { CheckResult } from '#shared/checks/schema.ts';
import type { SuiteAnswer } from '#shared/contracts/suites/answers.ts';
import type { SuiteCase } from '#shared/contracts/suites/suites.ts';

const ANSWER_LENGTH = 100_000;
/** These would happen again on the same case, so they count against the model. */
const CASE_FAILURES = ['cut_short', 'refused', 'context_overflow', 'rejected'];

function requestOf(testCase: SuiteCase): ModelRequest {
  const turns = testCase.prompt ? [{ role: 'user', content: testCase.prompt }] : (testCase.messages ?? []);
  const systems = turns.filter(({ role }) => role === 'system').map(({ content }) => content);
  return {
    system: [testCase.system, ...systems].filter(Boolean).join('\n\n'),
    messages: turns.filter(({ role }) => role !== 'system') as Message[],
    maxTokens: testCase.max_tokens ?? undefined,
    temperature: testCase.temperature ?? undefined,
    json: jsonWish(testCase.response_format),
  };
}

export function answerOf({ outcome, reason }: CheckResult, reply?: ModelReply): SuiteAnswer {
  return {
    outcome,
    reason,
    answer: excerpt(reply?.text ?? '', ANSWER_LENGTH).toWellFormed(),
    input_tokens: Math.round(reply?.usage.inputTokens ?? 0),
    output_tokens: Math.round(reply?.usage.outputTokens ?? 0),
    cost_micros: reply?.costMicros ?? 0,
    latency_ms: reply?.latencyMs ?? 0,
  };
}

/** Asks and grades one case. A failure that is not the case's own is thrown. */
export async function tryCase(
  testCase: SuiteCase,
  call: (request: ModelRequest) => Promise<ModelReply>,
): Promise<SuiteAnswer> {
  const grade = await compileCheck(testCase.check);
  try {
    const reply = await call(requestOf(testCase));
    const { outcome, reason } = grade(reply.text);
    // An answer that the check cannot be run on has not passed it.
    return answerOf({ outcome: outcome === 'pass' ? 'pass' : 'fail', reason }, reply);
  } catch (error) {
    if (!(error instanceof ModelError && CASE_FAILURES.includes(error.kind))) throw error;
    return answerOf({ outcome: 'fail', reason: error.message }, error.reply);
  }
}
