import { type Message, ModelError, type ModelReply, type ToolCall } from '#platform/models/index.ts';
import type { BenchmarkRecord } from '#shared/benchmarks/record.ts';
import type { DrawFailure } from '#shared/contracts/benchmarks/runs.ts';
import type { Finding } from '#shared/contracts/benchmarks/benchmarks.ts';
import { messageOf } from '#shared/errors.ts';
import { validate } from '#shared/validate.ts';
import { PROMPTS, REPORT_ISSUE, reportedIssue, REVIEW_COMPLETE, RULES, TOOLS } from './definition.ts';
import { pack, tokensIn } from './pack.ts';
import { FAILURE_OF, type Subject, withoutSecrets } from './subject.ts';

type PullRequest = Omit<BenchmarkRecord, 'bugs'>;

export interface Review {
  findings: Finding[];
  failure: DrawFailure | null;
  costMicros: number;
  latencyMs: number;
}

/** One draw: the model reads a pull request, and calls tools until it says that it is done. */
export async function review(subject: Subject, pullRequest: PullRequest): Promise<Review> {
  const { models, endpoint, effort, contextWindow, maxOutputTokens, systemPrompt, signal } = subject;
  // By their content, since a model that is asked to mend one call often sends them all again.
  const findings = new Map<string, Finding>();
  const spent = { costMicros: 0, latencyMs: 0 };

  function pay(reply: ModelReply): void {
    spent.costMicros += reply.costMicros ?? 0;
    spent.latencyMs += reply.latencyMs;
  }

  function answer(call: ToolCall): Extract<Message, { role: 'tool' }> {
    const result = { role: 'tool', toolCallId: call.id } as const;
    try {
      if (call.name === REPORT_ISSUE.name) {
        const finding = findingIn(call, pullRequest, endpoint);
        findings.set(JSON.stringify(finding), finding);
      } else if (call.name !== REVIEW_COMPLETE.name) throw new Error('there is no such tool');
      return { ...result, content: 'Recorded.' };
    } catch (error) {
      return { ...result, content: `Not recorded: ${messageOf(error)}. Call again.`, isError: true };
    }
  }

  async function converse(): Promise<DrawFailure | null> {
    const fixed = tokensIn(systemPrompt, PROMPTS.instructions, JSON.stringify(TOOLS));
    const code = pack(pullRequest, contextWindow - maxOutputTokens - fixed);
    if (code === null) return 'context_window_exceeded';

    const messages: Message[] = [{ role: 'user', content: `${PROMPTS.instructions}\n\n${code}` }];
    const request = { system: systemPrompt, messages, tools: TOOLS, effort, maxTokens: maxOutputTokens };
    let faultyTurns = 0;
    for (let turn = 0; turn < RULES.mostTurns; turn++) {
      const reply = await models.complete(endpoint, request, { signal });
      pay(reply);
      const { toolCalls } = reply;
      const answers = toolCalls.map(answer);
      if (findings.size > RULES.mostFindings) break;
      // Having reported its findings, a model often signs off in prose.
      if (toolCalls.length === 0 && findings.size > 0 && faultyTurns > 0) return null;
      if (toolCalls.length === 0 || answers.some(({ isError }) => isError)) {
        if (++faultyTurns > RULES.mostFaultyTurns) break;
      } else if (toolCalls.some((call) => call.name === REVIEW_COMPLETE.name)) return null;
      messages.push(reply.message, ...answers);
      if (toolCalls.length === 0) messages.push({ role: 'user', content: PROMPTS.reminder });
    }
    return 'endpoint_bad_output';
  }

  const failure = await converse().catch((error: unknown) => {
    if (!(error instanceof ModelError)) throw error;
    if (error.reply) pay(error.reply);
    return FAILURE_OF[error.kind];
  });
  return { findings: failure ? [] : [...findings.values()], failure, ...spent };
}

function findingIn(call: ToolCall, { files }: PullRequest, endpoint: Subject['endpoint']): Finding {
  const { file, line, severity, description } = validate(
    reportedIssue,
    JSON.parse(call.arguments),
    'arguments',
  );
  const spellings = [file, file.replace(/^(\.|a|b)?\//, '')];
  const known = spellings.find((spelling) => files.some(({ path }) => path === spelling));
  return {
    file: known ?? withoutSecrets(endpoint, file),
    line,
    severity,
    description: withoutSecrets(endpoint, description).slice(0, RULES.descriptionLength).toWellFormed(),
  };
}
