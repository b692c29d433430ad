import * as z from 'zod';
import { benchmarkRecord, severity } from '../../benchmarks/record.ts';
import { modelId } from '../../models/endpoint.ts';
import { startedFrom } from '../../starting-point.ts';
import {
  BENCHMARK_LIMITS,
  drawFailure,
  findingSeverity,
  modelBackend,
  runParams,
  runRequest,
  runStatus,
} from './runs.ts';
import { displayName, timestamp } from '../values.ts';
import { sentToReview } from '../sent-to-review.ts';
import { contract } from '../route.ts';

export const BENCHMARKS_TOPIC = 'benchmarks';

const ROOT = '/api/app/benchmarks';
const RUN = `${ROOT}/runs/:benchmarkId`;
const topics = [BENCHMARKS_TOPIC];

const finding = z.object({
  file: z.string(),
  line: z.int(),
  severity: findingSeverity,
  description: z.string(),
});
export type Finding = z.infer<typeof finding>;

const ruledFinding = finding.extend({
  /** `repeat` names a bug that the draw had caught already. `valid` is real, but not catalogued. */
  outcome: z.enum(['caught', 'repeat', 'valid', 'invalid']),
  /** An index into the record's bugs. */
  bug: z.int().nullable(),
  reason: z.string(),
});
export type RuledFinding = z.infer<typeof ruledFinding>;

const runView = runStatus.extend({
  name: z.string(),
  createdAt: timestamp,
  setName: z.string(),
  /** Null when findings are matched by file and line. */
  judge: z.string().nullable(),
  isPriced: z.boolean(),
});
export type RunView = z.infer<typeof runView>;

const setView = z.object({ name: z.string(), hash: z.string(), records: z.int(), bugs: z.int() });
export type SetView = z.infer<typeof setView>;

const recordRow = z.object({
  id: z.string(),
  title: z.string(),
  language: z.string(),
  bugs: z.array(z.object({ severity, caught: z.int() })),
  scored: z.int(),
  errored: z.int(),
  findings: z.int(),
  invalid: z.int(),
});
export type RecordRow = z.infer<typeof recordRow>;

const drawView = z.object({
  draw: z.int(),
  failure: drawFailure.nullable(),
  findings: z.array(ruledFinding),
});
export type DrawView = z.infer<typeof drawView>;

export const listBenchmarkRuns = contract({
  method: 'GET',
  path: `${ROOT}/runs`,
  summary: 'List the runs, newest first',
  access: 'viewer',
  response: z.object({ runs: z.array(runView) }),
  topics,
});

export const benchmarkRegisteredModel = contract({
  method: 'POST',
  path: `${ROOT}/runs`,
  summary: 'Start a run on a registered model, with its address, key and prices',
  access: 'admin',
  body: runRequest.extend({
    modelBackend: modelBackend
      .pick({ effort: true, contextWindow: true, maxOutputTokens: true })
      .extend({ id: modelId }),
  }),
  response: runParams,
  status: 202,
});

export const inspectBenchmarkRun = contract({
  method: 'GET',
  path: RUN,
  summary: 'Read a run, with how it has fared on each record',
  access: 'viewer',
  params: runParams,
  response: z.object({ run: runView, records: z.array(recordRow) }),
  topics,
});

export const getBenchmarkRecord = contract({
  method: 'GET',
  path: `${RUN}/records/:recordId`,
  summary: "Read a record with a run's findings on it",
  access: 'viewer',
  params: runParams.extend({ recordId: z.string() }),
  response: z.object({
    run: runView,
    record: benchmarkRecord,
    draws: z.array(drawView),
    previous: z.string().nullable(),
    next: z.string().nullable(),
  }),
  topics,
});

export const renameBenchmarkRun = contract({
  method: 'PATCH',
  path: RUN,
  summary: 'Rename a run',
  access: 'admin',
  params: runParams,
  body: z.object({ name: displayName, startedFrom }),
});

export const deleteBenchmarkRun = contract({
  method: 'DELETE',
  path: RUN,
  summary: 'Delete a run, stopping it if need be',
  access: 'admin',
  params: runParams,
});

export const sendFindingsToReview = contract({
  method: 'POST',
  path: `${RUN}/cases`,
  summary: "Log a run's findings as cases, or only those on one record",
  access: 'admin',
  params: runParams,
  body: z.object({ recordId: z.string().optional() }),
  response: sentToReview,
});

export const listBenchmarkSets = contract({
  method: 'GET',
  path: `${ROOT}/sets`,
  summary: 'List the sets, the built-in one first',
  access: 'viewer',
  response: z.object({ sets: z.array(setView) }),
  topics,
});

export const loadBenchmarkSet = contract({
  method: 'POST',
  path: `${ROOT}/sets`,
  summary: 'Load a set from its record files',
  access: 'admin',
  body: z.object({
    name: displayName,
    files: z.array(z.object({ name: z.string(), text: z.string() })),
    startedFrom,
  }),
  bodyBytes: 2 * BENCHMARK_LIMITS.setBytes,
  response: setView,
});

export const deleteBenchmarkSet = contract({
  method: 'DELETE',
  path: `${ROOT}/sets`,
  summary: 'Delete a set that no run uses',
  access: 'admin',
  query: z.object({ name: displayName }),
});
