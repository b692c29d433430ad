import * as z from 'zod';
import { LIMITS } from '../../limits.ts';
import { externalId, jsonText, positiveParam, slug, timestamp, verdict } from '../values.ts';
import { imagePart, mediaUrl, part, role } from '../../domain/parts.ts';
import { CASE_VERBATIM } from '../../json/case-parts.ts';
import { contract } from '../route.ts';

export const judgmentInput = z.object({
  rubricVersion: z.int().min(1),
  verdict,
  reasons: z.array(z.string().max(LIMITS.reasonLength)).max(LIMITS.reasons).nullish(),
});
export type JudgmentInput = z.infer<typeof judgmentInput>;

export const caseInput = z.object({
  externalId,
  rubric: slug,
  parts: z.array(part).max(LIMITS.parts).nullish(),
  images: z
    .array(z.object({ role, url: mediaUrl }))
    .max(LIMITS.images)
    .nullish(),
  context: jsonText.optional().describe('Any JSON, never shown to the judge. Left out, it stays as it was'),
  judgment: judgmentInput.nullish().describe("The product's verdict, logged together with the case"),
});
export type CaseInput = z.infer<typeof caseInput>;

export const judgmentView = z.object({
  verdict,
  rubricVersion: z.int(),
  reasons: z.array(z.string()),
  model: z.string().nullable(),
  createdAt: timestamp,
});
export type JudgmentView = z.infer<typeof judgmentView>;

export const labelView = z.object({
  id: z.int(),
  verdict,
  reason: z.string().nullable(),
  reviewer: z.string(),
  revision: z.int(),
  createdAt: timestamp,
});

/** Where a case stands in review. `changed` means that its content moved on after its label. */
export const standing = z.enum(['unlabelled', 'changed', 'labelled', 'needs-second', 'disputed']);
export type Standing = z.infer<typeof standing>;

/** What a viewer needs to show one revision of a case. */
export const caseContent = z.object({
  externalId: z.string(),
  rubric: z.string(),
  revision: z.int(),
  revisionId: z.int(),
  parts: z.array(part),
  renders: z.array(imagePart).describe('Pictures of its files, made in the app for the judge'),
  context: jsonText.nullable(),
});
export type CaseContent = z.infer<typeof caseContent>;

export const caseView = caseContent.extend({
  standing,
  label: labelView.nullable(),
  product: judgmentView.nullable(),
  regrade: judgmentView.nullable(),
  createdAt: timestamp,
});
export type CaseView = z.infer<typeof caseView>;

const verdictOrNone = z.enum(['pass', 'fail', 'none']);
const blankAsAbsent = <Schema extends z.ZodType>(schema: Schema) =>
  z
    .preprocess(
      (value: z.input<Schema> | '' | undefined) => (value === '' ? undefined : value),
      schema.optional(),
    )
    .optional();

export const caseFilter = z.object({
  rubric: blankAsAbsent(slug),
  label: blankAsAbsent(verdictOrNone),
  product: blankAsAbsent(verdictOrNone),
  regrade: blankAsAbsent(verdictOrNone),
  standing: blankAsAbsent(standing),
  disagree: blankAsAbsent(z.enum(['label-product', 'label-regrade', 'product-regrade'])),
  q: z.string().max(LIMITS.searchLength).optional(),
});
export type CaseFilter = z.infer<typeof caseFilter>;

export const caseParams = z.object({ externalId: z.string() });

const CASE_TOPICS = ['cases', 'labels'];

export const logCase = contract({
  method: 'POST',
  path: '/api/v1/cases',
  summary: 'Log a case. Logging its id again updates it, and answers 200',
  access: 'admin',
  scope: 'log',
  body: caseInput,
  response: caseView,
  status: 201,
  verbatim: CASE_VERBATIM,
});

export const batchResult = z.object({
  externalId: z.string().nullable(),
  status: z.int().describe('The status that logging this case alone would have had'),
  error: z.string().optional(),
});
export type BatchResult = z.infer<typeof batchResult>;

export const logCaseBatch = contract({
  method: 'POST',
  path: '/api/v1/cases/batch',
  summary: 'Log many cases. Each is stored or refused by itself',
  access: 'admin',
  scope: 'log',
  body: z.object({
    cases: z.array(z.unknown().describe('A case, as for POST /cases')).max(LIMITS.batchCases),
  }),
  bodyBytes: LIMITS.batchBodyBytes,
  response: z.object({ results: z.array(batchResult) }),
  verbatim: CASE_VERBATIM,
});

export const getCase = contract({
  method: 'GET',
  path: '/api/v1/cases/:externalId',
  summary: 'Read a case with its label and verdicts',
  access: 'viewer',
  scope: 'log',
  params: caseParams,
  response: caseView,
  verbatim: CASE_VERBATIM,
  topics: CASE_TOPICS,
});

export const listCases = contract({
  method: 'GET',
  path: '/api/v1/cases',
  summary: 'List and search cases, newest first',
  access: 'viewer',
  scope: 'log',
  query: caseFilter.extend({
    limit: blankAsAbsent(positiveParam.max(LIMITS.pageSize)),
    cursor: blankAsAbsent(z.string().regex(/^\d{1,15}$/, 'must be the nextCursor of an earlier page')),
  }),
  response: z.object({ cases: z.array(caseView), nextCursor: z.string().nullable() }),
  verbatim: CASE_VERBATIM,
  topics: CASE_TOPICS,
});

export const countCases = contract({
  method: 'GET',
  path: '/api/app/case-count',
  summary: 'Count the cases that a filter matches',
  access: 'viewer',
  query: caseFilter,
  response: z.object({
    count: z.int(),
    exact: z.boolean().describe('False when a search has more matches than this'),
  }),
  topics: CASE_TOPICS,
});

export const logJudgment = contract({
  method: 'POST',
  path: '/api/v1/cases/:externalId/judgments',
  summary: "Log the product's verdict on a case",
  access: 'admin',
  scope: 'log',
  params: caseParams,
  body: judgmentInput,
  response: judgmentView.extend({ externalId: z.string(), revision: z.int() }),
  status: 201,
});
