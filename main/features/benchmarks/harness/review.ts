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
  const conversation = new Conversation(subject, pullRequest);
  const failure = await conversation.run().catch((error: unknown) => {
    if (!(error instanceof ModelError)) throw error;
    if (error.reply) conversation.pay(error.reply);
    return FAILURE_OF[error.kind];
  });
  const { findings, costMicros, latencyMs } = conversation;
  return { findings: failure ? [] : [...findings.values()], failure, costMicros, latencyMs };
}

class Conversation {
  /** By their content, since a model that is asked to mend one call often sends them all again. */
  readonly findings = new Map<string, Finding>();
  costMicros = 0;
  latencyMs = 0;
  readonly #subject: Subject;
  readonly #pullRequest: PullRequest;

  constructor(subject: Subject, pullRequest: PullRequest) {
    this.#subject = subject;
    this.#pullRequest = pullRequest;
  }

  async run(): Promise<DrawFailure | null> {
    const { models, endpoint, effort, contextWindow, maxOutputTokens, systemPrompt, signal } = this.#subject;
    const fixed = tokensIn(systemPrompt, PROMPTS.instructions, JSON.stringify(TOOLS));
    const code = pack(this.#pullRequest, contextWindow - maxOutputTokens - fixed);
    if (code === null) return 'context_window_exceeded';

    const messages: Message[] = [{ role: 'user', content: `${PROMPTS.instructions}\n\n${code}` }];
    const request = { system: systemPrompt, messages, tools: TOOLS, effort, maxTokens: maxOutputTokens };
    let faultyTurns = 0;
    for (let turn = 0; turn < RULES.mostTurns; turn++) {
      const reply = await models.complete(endpoint, request, { signal });
      this.pay(reply);
      const { toolCalls } = reply;
      const answers = toolCalls.map((call) => this.#answer(call));
      if (this.findings.size > RULES.mostFindings) break;
      // Having reported its findings, a model often signs off in prose.
      if (toolCalls.length === 0 && this.findings.size > 0 && faultyTurns > 0) return null;
      if (toolCalls.length === 0 || answers.some((answer) => answer.isError)) {
        if (++faultyTurns > RULES.mostFaultyTurns) break;
      } else if (toolCalls.some((call) => call.name === REVIEW_COMPLETE.name)) return null;
      messages.push(reply.message, ...answers);
      if (toolCalls.length === 0) messages.push({ role: 'user', content: PROMPTS.reminder });
    }
    return 'endpoint_bad_output';
  }

  pay(reply: ModelReply): void {
    this.costMicros += reply.costMicros ?? 0;
    this.latencyMs += reply.latencyMs;
  }

  #answer(call: ToolCall): Extract<Message, { role: 'tool' }> {
    const answer = { role: 'tool', toolCallId: call.id } as const;
    try {
      if (call.name === REPORT_ISSUE.name) this.#record(call.arguments);
      else if (call.name !== REVIEW_COMPLETE.name) throw new Error('there is no such tool');
      return { ...answer, content: 'Recorded.' };
    } catch (error) {
      return { ...answer, content: `Not recorded: ${messageOf(error)}. Call again.`, isError: true };
    }
  }

  #record(source: string): void {
    const { file, line, severity, description } = validate(reportedIssue, JSON.parse(source), 'arguments');
    const hide = (text: string): string => withoutSecrets(this.#subject.endpoint, text);
    const paths = this.#pullRequest.files.map(({ path }) => path);
    const spellings = [file, file.replace(/^(\.|a|b)?\//, '')];
    const finding = {
      file: spellings.find((path) => paths.includes(path)) ?? hide(file),
      line,
      severity,
      description: hide(description).slice(0, RULES.descriptionLength).toWellFormed(),
    };
    this.findings.set(JSON.stringify(finding), finding);
  }
}
