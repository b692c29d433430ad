import * as z from 'zod';
import { check } from '../../checks/schema.ts';
import { startedFrom } from '../../starting-point.ts';
import { responseFormat } from './chat.ts';
import { displayName } from '../values.ts';
import { contract } from '../route.ts';

export const SUITE_LIMITS = { cases: 5000, bytes: 16 * 1024 * 1024, models: 50 } as const;
/** How many of the passing models a request may fall back along. */
export const ROUTE_CHAIN_LENGTH = 3;
export const DEFAULT_WEEKLY_BUDGET_MICROS = 1_000_000;

const message = z.strictObject({ role: z.enum(['system', 'user', 'assistant']), content: z.string() });

export const suiteCase = z
  .strictObject({
    name: z.string().max(200).nullish(),
    prompt: z.string().nullish(),
    system: z.string().nullish(),
    messages: z.array(message).max(200).nullish(),
    max_tokens: z.int().min(1).max(1_000_000).nullish(),
    temperature: z.number().min(0).max(2).nullish(),
    response_format: responseFormat.nullish(),
    check,
    weight: z.number().min(0).max(1_000_000).nullish(),
  })
  .refine(({ prompt, messages }) => prompt || messages?.some(({ role }) => role === 'user'), {
    path: ['prompt'],
    error: 'is required, unless the case has a message from the user',
  })
  .refine(({ prompt, messages }) => !(prompt && messages?.length), {
    path: ['messages'],
    error: 'cannot be given together with prompt',
  });
export type SuiteCase = z.infer<typeof suiteCase>;

const micros = z.int().min(0).describe('Millionths of a dollar');
const seconds = z.int().describe('Seconds since 1970');

const scheduleInput = z.object({
  weekly: z.boolean().default(false),
  budget_micros: micros.default(DEFAULT_WEEKLY_BUDGET_MICROS),
});

export const suiteInput = z.object({
  name: displayName,
  pass_threshold: z.number().min(0).max(1).default(0.9),
  cases: z
    .array(suiteCase)
    .min(1)
    .max(SUITE_LIMITS.cases)
    .refine(
      (cases) => cases.length === 0 || cases.some(({ weight }) => weight !== 0),
      'must not all have a weight of 0',
    ),
  schedule: scheduleInput.nullish(),
});
export type SuiteInput = z.infer<typeof suiteInput>;

const modelResult = z.object({
  model: z.string(),
  score: z.number().describe('The weighted share of all cases that passed'),
  passed: z.boolean(),
  complete: z.boolean().describe('Whether every case was graded'),
  cases_graded: z.int(),
  input_tokens: z.int(),
  output_tokens: z.int(),
  cost_micros: z.int(),
  mean_latency_ms: z.number().nullable(),
  error: z.string().nullable(),
});
export type ModelResult = z.infer<typeof modelResult>;

export const runView = z.object({
  id: z.string(),
  object: z.literal('eval.run'),
  eval_id: z.string(),
  revision: z.int(),
  status: z.enum(['running', 'completed', 'stopped', 'failed']),
  message: z.string().nullable().describe('Why it stopped or failed'),
  cause: z.enum(['request', 'schedule']),
  case_count: z.int(),
  budget_micros: micros.nullable(),
  cost_micros: micros,
  results: z.array(modelResult),
  created_at: seconds,
  ended_at: seconds.nullable(),
});
export type RunView = z.infer<typeof runView>;

const evidence = modelResult.extend({
  run_id: z.string(),
  revision: z.int(),
  cost_per_case_micros: z.number().nullable().describe("Its mean tokens at today's prices"),
});
export type Evidence = z.infer<typeof evidence>;

const exclusion = z.object({
  model: z.string(),
  reason: z.enum(['below_threshold', 'stale_revision', 'model_changed', 'model_removed', 'untested']),
  message: z.string(),
});
export type Exclusion = z.infer<typeof exclusion>;

const suggestion = z.object({
  reason: z.enum(['never_run', 'cases_changed', 'prices_changed', 'new_models']),
  models: z.array(z.string()).optional(),
});
export type Suggestion = z.infer<typeof suggestion>;

const scheduleView = z.object({
  weekly: z.boolean(),
  budget_micros: micros,
  last_checked_at: seconds.nullable(),
  paid_by: z.enum(['key', 'account']),
  stopped: z.string().nullable(),
});

const suiteSummary = z.object({
  id: z.string(),
  object: z.literal('eval'),
  name: z.string(),
  pass_threshold: z.number(),
  revision: z.int(),
  case_count: z.int(),
  route_model: z.string(),
  schedule: scheduleView.nullable(),
  created_at: seconds,
  updated_at: seconds,
  route: z.object({
    model: z.string(),
    pick: z.string().nullable(),
    passing: z.array(evidence),
    excluded: z.array(exclusion),
  }),
  evidence: z.array(evidence),
  suggestions: z.array(suggestion),
  last_run: runView.nullable(),
  active_run: runView.nullable(),
});
export type SuiteSummary = z.infer<typeof suiteSummary>;

const suiteView = suiteSummary.extend({ cases: z.array(suiteCase) });
export type SuiteView = z.infer<typeof suiteView>;

export function editedSuite(suite: SuiteInput): SuiteInput {
  const { name, pass_threshold, cases, schedule } = suite;
  return {
    name,
    pass_threshold,
    cases,
    schedule: schedule && { weekly: schedule.weekly, budget_micros: schedule.budget_micros },
  };
}

/** Refuses unknown fields, but ignores those of `view`, so that what was read can be sent back. */
function closedBut<Shape extends z.ZodRawShape>(input: z.ZodObject<Shape>, view: z.ZodObject) {
  const known = new Set(Object.keys({ ...input.shape, ...view.shape }));
  return input.loose().superRefine((sent, context) => {
    const keys = Object.keys(sent).filter((key) => !known.has(key));
    if (keys.length > 0) context.addIssue({ code: 'unrecognized_keys', keys, input: sent });
  });
}

const sentSuite = suiteInput.extend({ schedule: closedBut(scheduleInput, scheduleView).nullish() });
const suiteParams = z.object({ id: z.string() });
export const runParams = suiteParams.extend({ run: z.string() });

const reading = {
  method: 'GET',
  access: 'viewer',
  scope: 'chat',
  topics: ['suites', 'models', 'keys'],
} as const;
const writing = { access: 'admin', scope: 'chat' } as const;
const saving = { ...writing, bodyBytes: SUITE_LIMITS.bytes, response: suiteView } as const;

export const listSuites = contract({
  ...reading,
  path: '/v1/evals',
  summary: 'List the suites, without their cases',
  response: z.object({ object: z.literal('list'), data: z.array(suiteSummary) }),
});

export const createSuite = contract({
  ...saving,
  method: 'POST',
  path: '/v1/evals',
  summary: 'Create a suite',
  body: closedBut(sentSuite, suiteView),
  status: 201,
});

export const getSuite = contract({
  ...reading,
  path: '/v1/evals/:id',
  summary: 'Read a suite, with its evidence and its route',
  params: suiteParams,
  response: suiteView,
});

export const replaceSuite = contract({
  ...saving,
  method: 'PUT',
  path: '/v1/evals/:id',
  summary: 'Replace a whole suite. Its revision moves only if the cases changed',
  params: suiteParams,
  body: closedBut(sentSuite.extend({ startedFrom }), suiteView),
});

export const deleteSuite = contract({
  ...writing,
  method: 'DELETE',
  path: '/v1/evals/:id',
  summary: 'Delete a suite and its runs',
  params: suiteParams,
  response: z.object({ id: z.string(), object: z.literal('eval'), deleted: z.literal(true) }),
});

export const startSuiteRun = contract({
  ...writing,
  method: 'POST',
  path: '/v1/evals/:id/runs',
  summary: 'Run a suite on some models, or on all of them',
  params: suiteParams,
  body: z.strictObject({
    models: z.array(z.string()).min(1).max(SUITE_LIMITS.models).nullish(),
    budget_micros: micros.nullish(),
  }),
  response: runView,
  status: 201,
});

export const listSuiteRuns = contract({
  ...reading,
  path: '/v1/evals/:id/runs',
  summary: "List a suite's latest runs, newest first",
  params: suiteParams,
  response: z.object({ object: z.literal('list'), data: z.array(runView) }),
  topics: ['suites', 'suite-progress'],
});

export const getSuiteRun = contract({
  ...reading,
  path: '/v1/evals/:id/runs/:run',
  summary: 'Follow a run',
  params: runParams,
  response: runView,
});

export const stopSuiteRun = contract({
  ...writing,
  method: 'POST',
  path: '/v1/evals/:id/runs/:run/stop',
  summary: 'Stop a run',
  params: runParams,
  response: runView,
});
