import * as z from 'zod';
import { SEVERITIES } from '../../benchmarks/record.ts';
import { endpointSettings, modelKey, prices, protocol } from '../../models/endpoint.ts';
import { displayName } from '../values.ts';
import { interval } from '../reports/reports.ts';
import { contract } from '../route.ts';

export const BENCHMARK_API_VERSION = '2026-09-11';
export const BUILT_IN_SET = 'assay-code-review';

export const BENCHMARK_LIMITS = {
  smallestContext: 128_000,
  systemPromptBytes: 50_000,
  draws: 5,
  defaultDraws: 3,
  runsInFlight: 5,
  records: 1000,
  recordBytes: 2 * 1024 * 1024,
  setBytes: 64 * 1024 * 1024,
} as const;

export const EFFORTS = ['off', 'low', 'medium', 'high', 'xhigh', 'max'] as const;

export const modelBackend = z.strictObject({
  provider: protocol.describe('The wire protocol, not the vendor'),
  baseUrl: endpointSettings.shape.baseUrl.describe('Public HTTPS, or at the origin of a registered model'),
  modelName: endpointSettings.shape.model,
  apiKey: modelKey,
  effort: z.enum([...EFFORTS, 'extrahigh']).describe('With off, no effort is sent'),
  contextWindow: z.int().min(1),
  maxOutputTokens: z.int().min(1),
  costRate: prices.partial().strict().nullish().describe('Cents per million tokens'),
});

export const runRequest = z.strictObject({
  modelBackend,
  k: z.int().min(1).max(BENCHMARK_LIMITS.draws).nullish().describe('Draws of each record. 3 by default'),
  systemPrompt: z
    .string()
    .refine((text) => text.trim() !== '', 'must not be empty')
    .refine(
      (text) => utf8Length(text) <= BENCHMARK_LIMITS.systemPromptBytes,
      `must be at most ${BENCHMARK_LIMITS.systemPromptBytes} bytes`,
    )
    .nullish()
    .describe('Replaces the detection prompt, which makes the run not comparable'),
  name: displayName.nullish().describe('What the board calls the run'),
  dataset: displayName.nullish().describe('The name of a loaded set. The built-in one by default'),
});
export type RunRequest = z.infer<typeof runRequest>;

function utf8Length(text: string): number {
  return encodeURI(text.toWellFormed()).replace(/%../g, '.').length;
}

export const drawFailure = z.enum([
  'endpoint_unreachable',
  'endpoint_auth_failed',
  'endpoint_bad_output',
  'context_window_exceeded',
  'internal_error',
]);
export type DrawFailure = z.infer<typeof drawFailure>;

export const findingSeverity = z.enum([...SEVERITIES, 'none']);
export type FindingSeverity = z.infer<typeof findingSeverity>;

const severityScores = z.object({
  recall: z.number().nullable(),
  precision: z.number().nullable(),
  f1Score: z.number().nullable(),
  precisionScored: z.int(),
});

const effectiveModel = z.object({ provider: protocol, effort: z.string(), contextWindow: z.int() });

export const results = z.object({
  k: z.int(),
  f1Score: z.number(),
  recallAvgK: z.number(),
  recallMaxK: z.number(),
  precisionAvgK: z.number(),
  signalToNoiseRatio: z.number(),
  bySeverity: z.record(findingSeverity, severityScores),
  totalCost: z.number(),
  costPerReview: z.number(),
  latencyMsP50: z.int(),
  latencyMsP90: z.int(),
  latencyMsMax: z.int(),
  totalDraws: z.int(),
  okDraws: z.int(),
  erroredDraws: z.int(),
  errorRate: z.number(),
  errors: z
    .object({
      erroredDraws: z.int(),
      contextWindowExceededDraws: z.int(),
      byReason: z.array(z.object({ reason: drawFailure, count: z.int() })),
      byLanguage: z.array(z.object({ language: z.string(), count: z.int() })),
    })
    .optional(),
  effectiveModel,
  intervals: z
    .object({ f1Score: interval, recallAvgK: interval, precisionAvgK: interval })
    .nullable()
    .describe('95% intervals'),
  validation: z.object({ method: z.enum(['judge', 'location']), note: z.string(), cost: z.number() }),
});
export type Results = z.infer<typeof results>;

const identity = z.object({
  benchmarkId: z.string(),
  benchmarkApiVersion: z.string(),
  benchmarkHarnessVersion: z.string(),
  benchmarkDatasetId: z.string().describe("The set's name, and its SHA-256 once there are results"),
});

export const runStatus = identity.extend({
  status: z.enum(['running', 'completed', 'errored']),
  percentComplete: z.int().optional(),
  message: z.string(),
  comparable: z.boolean().optional(),
  customPrompt: z.boolean().optional(),
  comparabilityNote: z.string().optional(),
  results: results.nullable(),
});
export type RunStatus = z.infer<typeof runStatus>;

export const runParams = z.object({ benchmarkId: z.string() });

export const startBenchmarkRun = contract({
  method: 'POST',
  path: '/api/v1/benchmark-runs',
  summary: 'Start the code-review benchmark on a model endpoint',
  access: 'admin',
  scope: 'benchmark',
  body: runRequest,
  status: 202,
  response: identity.extend({ statusUrl: z.string(), k: z.int() }),
});

export const getBenchmarkRun = contract({
  method: 'GET',
  path: '/api/v1/benchmark-runs/:benchmarkId',
  summary: "Read a run's progress, or its results",
  access: 'viewer',
  scope: 'benchmark',
  params: runParams,
  response: runStatus,
});

export const cancelBenchmarkRun = contract({
  method: 'POST',
  path: '/api/v1/benchmark-runs/:benchmarkId/cancel',
  summary: 'Stop a run, and erase its key',
  access: 'admin',
  scope: 'benchmark',
  params: runParams,
  response: runStatus,
});
