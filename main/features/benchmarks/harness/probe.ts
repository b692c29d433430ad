import { ModelError, type ModelRequest } from '#platform/models/index.ts';
import { BENCHMARK_LIMITS } from '#shared/contracts/benchmarks/runs.ts';
import { PROMPTS, REVIEW_COMPLETE, TOOLS } from './definition.ts';
import type { RunFault } from './messages.ts';
import { FAILURE_OF, type Subject } from './subject.ts';

const TIMEOUT_SECONDS = 180;

/** Why an endpoint is not worth a whole run, or null if it is. */
export async function probe(subject: Subject): Promise<RunFault | null> {
  if (subject.contextWindow < BENCHMARK_LIMITS.smallestContext) return 'smallContext';
  try {
    return (await callsTools(subject)) ? null : 'noTools';
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    if (error.kind === 'bad_output') return 'badOutput';
    if (error.kind === 'context_overflow') return 'capacity';
    if (FAILURE_OF[error.kind] === 'endpoint_auth_failed') return 'auth';
    return FAILURE_OF[error.kind] === 'endpoint_unreachable' ? 'unreachable' : 'noTools';
  }
}

async function callsTools({ models, endpoint, effort, maxOutputTokens, signal }: Subject): Promise<boolean> {
  const impatient = { ...endpoint, timeoutSeconds: TIMEOUT_SECONDS };
  const request: ModelRequest = {
    messages: [{ role: 'user', content: PROMPTS.probe }],
    tools: [REVIEW_COMPLETE],
    effort,
    maxTokens: maxOutputTokens,
  };
  const ask = async (toolChoice: ModelRequest['toolChoice']): Promise<boolean> => {
    const { toolCalls } = await models.complete(impatient, { ...request, toolChoice }, { signal });
    return toolCalls.some((call) => TOOLS.some((tool) => tool.name === call.name));
  };
  // Many models that think first will call a tool, but reject being forced to.
  return ask({ name: REVIEW_COMPLETE.name }).catch((error: unknown) => {
    if (error instanceof ModelError && error.kind === 'rejected') return ask('auto');
    throw error;
  });
}
