import * as z from 'zod';
import { LIMITS } from '../../limits.ts';
import { startedFrom } from '../../starting-point.ts';
import { displayName, idParams, positiveParam, timestamp, verdict } from '../values.ts';
import { contract } from '../route.ts';

export const URL_CHECK_LIMITS = {
  criteria: 20,
  runsKept: 200,
  runsInStrip: 10,
  defaultTimeoutSeconds: 30,
} as const;

export const webUrl = z
  .url({ protocol: /^https?$/, error: 'must be an http or https URL' })
  .max(LIMITS.urlLength)
  .refine((url) => !/^[^/]*\/\/[^/?#]*@/.test(url), 'must not hold a user name or password');

export const checkInput = z.object({
  page: z
    .string()
    .trim()
    .max(LIMITS.urlLength)
    .describe("A path under the service's base URL, or a whole URL"),
  criteria: z.array(z.string().trim().min(1).max(LIMITS.ruleLength)).min(1).max(URL_CHECK_LIMITS.criteria),
  everyMinutes: z
    .int()
    .min(5)
    .max(7 * 24 * 60)
    .nullable()
    .default(null),
  timeoutSeconds: z.int().min(3).max(120).default(URL_CHECK_LIMITS.defaultTimeoutSeconds),
});
export type CheckInput = z.infer<typeof checkInput>;

export function editedCheck({ page, criteria, everyMinutes, timeoutSeconds }: CheckInput): CheckInput {
  return { page, criteria, everyMinutes, timeoutSeconds };
}

const capture = z.object({
  url: z.string(),
  status: z.int().nullable(),
  text: z.string(),
  consoleErrors: z.array(z.string()),
  failedRequests: z.array(z.string()),
  notes: z.array(z.string()),
});
export type Capture = z.infer<typeof capture>;

/** `captured` is a capture with no verdict, for want of a judge. */
const outcome = z.enum(['running', 'pass', 'fail', 'captured', 'error', 'cancelled']);
export type Outcome = z.infer<typeof outcome>;

const ruling = z.object({ criterion: z.string(), verdict: verdict.nullable(), note: z.string().nullable() });
export type Ruling = z.infer<typeof ruling>;

const runSummary = z.object({
  id: z.int(),
  url: z.string(),
  outcome,
  hasScreenshot: z.boolean(),
  isOutdated: z.boolean().describe('It was of another address or other criteria than the check has now'),
  createdAt: timestamp,
});
export type RunSummary = z.infer<typeof runSummary>;

const runView = runSummary.extend({
  checkId: z.int(),
  rulings: z.array(ruling),
  remarks: z.array(z.string()).describe("The judge's reasons that name no criterion"),
  capture: capture.nullable(),
  model: z.string().nullable(),
  problem: z.string().nullable(),
});
export type RunView = z.infer<typeof runView>;

const checkView = checkInput.extend({
  id: z.int(),
  serviceId: z.int(),
  url: z.string(),
  paused: z.string().nullable().describe('Why its schedule is not running'),
  runs: z.array(runSummary),
});
export type CheckView = z.infer<typeof checkView>;

const serviceInput = z.object({ name: displayName, baseUrl: webUrl });
type ServiceInput = z.infer<typeof serviceInput>;

export const editedService = ({ name, baseUrl }: ServiceInput): ServiceInput => ({ name, baseUrl });

const serviceView = serviceInput.extend({ id: z.int(), checks: z.array(checkView) });
export type ServiceView = z.infer<typeof serviceView>;

const ROOT = '/api/app/url-checks';
const reading = { method: 'GET', access: 'person', topics: ['url-checks'] } as const;
const onOne = { access: 'person', params: idParams } as const;
const created = { method: 'POST', response: z.object({ id: z.int() }), status: 201 } as const;

export const listServices = contract({
  ...reading,
  path: `${ROOT}/services`,
  summary: "The person's services, their checks and each check's latest runs",
  response: z.object({
    services: z.array(serviceView),
    isAllowed: z.boolean().describe('Whether the person may add, change and run checks'),
    missing: z.array(z.string()).describe('How to get what checks need'),
  }),
  topics: ['url-checks', 'models', 'offline'],
});

export const addService = contract({
  ...created,
  path: `${ROOT}/services`,
  summary: 'Add a service',
  access: 'person',
  body: serviceInput,
});
export const updateService = contract({
  ...onOne,
  method: 'PUT',
  path: `${ROOT}/services/:id`,
  summary: 'Change a service',
  body: serviceInput.extend({ startedFrom }),
});
export const deleteService = contract({
  ...onOne,
  method: 'DELETE',
  path: `${ROOT}/services/:id`,
  summary: 'Delete a service with its checks',
});

export const addCheck = contract({
  ...onOne,
  ...created,
  path: `${ROOT}/services/:id/checks`,
  summary: 'Add a check',
  body: checkInput,
});
export const updateCheck = contract({
  ...onOne,
  method: 'PUT',
  path: `${ROOT}/checks/:id`,
  summary: 'Change a check',
  body: checkInput.extend({ startedFrom }),
});
export const deleteCheck = contract({
  ...onOne,
  method: 'DELETE',
  path: `${ROOT}/checks/:id`,
  summary: 'Delete a check with its history',
});

export const runCheck = contract({
  ...onOne,
  ...created,
  path: `${ROOT}/checks/:id/runs`,
  summary: 'Run a check now',
});

export const listCheckRuns = contract({
  ...onOne,
  ...reading,
  path: `${ROOT}/checks/:id/runs`,
  summary: "A check's history, newest first",
  response: z.object({ runs: z.array(runSummary) }),
});

export const getCheckRun = contract({
  ...onOne,
  ...reading,
  path: `${ROOT}/runs/:id`,
  summary: 'Read a run',
  response: runView,
});
export const getRunScreenshot = contract({
  ...onOne,
  method: 'GET',
  path: `${ROOT}/runs/:id/screenshot`,
  summary: "A run's screenshot",
});
export const cancelCheckRun = contract({
  ...onOne,
  method: 'POST',
  path: `${ROOT}/runs/:id/cancel`,
  summary: 'Cancel a run',
});

export const sendRunToReview = contract({
  method: 'POST',
  path: `${ROOT}/runs/:id/case`,
  summary: 'Send a run to review, as a case in this project',
  access: 'admin',
  params: z.object({ id: positiveParam }),
  response: z.object({ externalId: z.string(), rubric: z.string() }),
  status: 201,
});

export const listCheckers = contract({
  method: 'GET',
  path: `${ROOT}/people`,
  summary: 'List the other people, and whether each may run checks',
  access: 'owner',
  response: z.object({
    people: z.array(z.object({ id: z.int(), name: z.string(), isAllowed: z.boolean(), scheduled: z.int() })),
  }),
  topics: ['url-checks', 'people'],
});

export const allowChecker = contract({
  method: 'PUT',
  path: `${ROOT}/people/:id`,
  summary: "Let a person run checks on the owner's judge, or stop them and their schedules",
  access: 'owner',
  params: idParams,
  body: z.object({ isAllowed: z.boolean() }),
});
