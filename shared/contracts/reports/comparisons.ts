import * as z from 'zod';
import { positiveParam, verdict } from '../values.ts';
import { interval, reportInput, reportSummary, scores } from './reports.ts';
import { contract } from '../route.ts';
import { rubricParams, versionView } from '../rubrics/rubrics.ts';

const grader = reportInput.pick({ version: true, model: true });

/** The ids of two reports: `a` is the baseline, and `b` the candidate. */
export const reportPair = z.object({ a: z.string(), b: z.string() });
export type ReportPair = z.infer<typeof reportPair>;

export const comparisonInput = reportInput
  .pick({ limit: true, where: true, reuse: true })
  .extend({ a: grader.default({}), b: grader });
export type ComparisonInput = z.infer<typeof comparisonInput>;

export const createComparison = contract({
  method: 'POST',
  path: '/api/v1/rubrics/:slug/comparisons',
  summary: 'Start two reports on the same frozen cases, to compare two versions or two judge models',
  access: 'admin',
  scope: 'log',
  params: rubricParams,
  body: comparisonInput,
  response: reportPair,
  status: 201,
});

const side = z.object({
  n: z.int(),
  both: z.int(),
  onlyA: z.int(),
  onlyB: z.int(),
  neither: z.int(),
  p: z.number(),
  difference: z.number().nullable(),
  interval: interval.nullable(),
});

export const comparisonResult = z.object({
  verdict: z.enum(['better', 'worse', 'too-early']),
  tradeOff: z.boolean().describe('Whether the candidate is worse although it wins on one side'),
  sentence: z.string(),
  fails: side.describe('Who was right on the cases that people failed'),
  passes: side,
  labelsNeeded: z.int().nullable().describe('How many further labels would change the verdict, if any would'),
  scores: z.object({ a: scores, b: scores }),
  leftOut: z.object({ seen: z.int(), unjudged: z.int() }),
});
export type ComparisonResult = z.infer<typeof comparisonResult>;

const contender = reportSummary.extend({
  instructions: z.string(),
  rules: z.array(z.string()),
  checks: versionView.shape.checks,
  versionModel: z.string().nullable().describe('The model that the version names'),
  notes: z.string().nullable(),
  current: z.boolean(),
  noJudge: z.string().nullable(),
});

export const comparison = z.object({
  a: contender,
  b: contender,
  heldOut: z.boolean().describe('Whether it covers only cases that no suggestion was drafted from'),
  result: comparisonResult.nullable().describe('Null until both reports are ready'),
});
export type ComparisonView = z.infer<typeof comparison>;

export const getComparison = contract({
  method: 'GET',
  path: '/api/v1/comparisons/:a/:b',
  summary: "Compare two reports' regrades on the cases that both judged and no rule came from",
  access: 'viewer',
  scope: 'log',
  params: reportPair,
  response: comparison,
  topics: ['reports', 'rubrics'],
});

const judged = z.object({ verdict, reasons: z.array(z.string()) });
export const flip = z.object({
  labelId: z.int(),
  externalId: z.string(),
  label: verdict,
  seen: z.boolean(),
  a: judged,
  b: judged,
});
export type Flip = z.infer<typeof flip>;

export const listFlips = contract({
  method: 'GET',
  path: '/api/app/comparisons/:a/:b/flips',
  summary: 'A page of the cases on which two reports differ',
  access: 'viewer',
  params: reportPair,
  query: z.object({ page: positiveParam.optional(), right: z.enum(['a', 'b']).optional() }),
  response: z.object({ flips: z.array(flip), total: z.int() }),
  topics: ['report-ends'],
});
