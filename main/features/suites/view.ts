import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import type { RunView, SuiteSummary, SuiteView } from '#shared/contracts/suites/suites.ts';
import { casesOf, entriesOf, type Run, runsOf, type Suite } from './records.ts';
import { whyStopped } from './schedule.ts';
import { resultOf, routeModelOf, standingOf } from './standing.ts';

const seconds = (milliseconds: number): number => Math.floor(milliseconds / 1000);

export function viewOfRun(store: Store, suite: Suite, run: Run): RunView {
  const entries = entriesOf(store, run.id);
  return {
    id: run.id,
    object: 'eval.run',
    eval_id: suite.id,
    revision: run.revision,
    status: run.status,
    message: run.message,
    cause: run.cause,
    case_count: run.caseCount,
    budget_micros: run.budgetMicros,
    cost_micros: Math.round(entries.reduce((total, entry) => total + entry.costMicros, 0)),
    results: entries.map((entry) => resultOf(entry, suite.passThreshold)),
    created_at: seconds(run.createdAt),
    ended_at: run.endedAt && seconds(run.endedAt),
  };
}

function scheduleOf(store: Store, suite: Suite): SuiteSummary['schedule'] {
  if (suite.weekly === null) return null;
  return {
    weekly: suite.weekly === 1,
    budget_micros: suite.budgetMicros ?? 0,
    last_checked_at: suite.lastCheckedAt && seconds(suite.lastCheckedAt),
    paid_by: suite.keyId === null ? 'account' : 'key',
    stopped: suite.weekly === 1 ? whyStopped(store, suite) : null,
  };
}

export function summaryOf(platform: Platform, suite: Suite): SuiteSummary {
  const { store } = platform;
  const runs = runsOf(store, suite.id, 2).map((run) => viewOfRun(store, suite, run));
  return {
    id: suite.id,
    object: 'eval',
    name: suite.name,
    pass_threshold: suite.passThreshold,
    revision: suite.revision,
    case_count: suite.caseCount,
    route_model: routeModelOf(suite),
    schedule: scheduleOf(store, suite),
    created_at: seconds(suite.createdAt),
    updated_at: seconds(suite.updatedAt),
    ...standingOf(platform, suite),
    last_run: runs.find(({ status }) => status !== 'running') ?? null,
    active_run: runs.find(({ status }) => status === 'running') ?? null,
  };
}

export function viewOfSuite(platform: Platform, suite: Suite): SuiteView {
  return { ...summaryOf(platform, suite), cases: casesOf(platform.store, suite.id, suite.revision) };
}
