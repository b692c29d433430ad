import { type Endpoint, identityOf } from '#platform/models/index.ts';
import type { Platform } from '#platform/platform.ts';
import type {
  Evidence,
  Exclusion,
  ModelResult,
  Suggestion,
  SuiteSummary,
} from '#shared/contracts/suites/suites.ts';
import { costMicros } from '#shared/models/cost.ts';
import { type Entry, latestEntries, type Suite } from './records.ts';

const ROUTE_MODEL = /^(?:assay|antimatter)\/auto:suite\/(.*)$/;

export const routeModelOf = (suite: Suite): string => `assay/auto:suite/${suite.id}`;
export const suiteIdIn = (model: string): string | undefined => ROUTE_MODEL.exec(model)?.[1];

export function resultOf(entry: Entry, threshold: number): ModelResult {
  // Sums of weights drift in their last digits, which must not decide a pass.
  const score = Number((entry.passedWeight / entry.totalWeight).toPrecision(12));
  const complete = entry.graded === entry.caseCount;
  return {
    model: entry.model,
    score,
    passed: complete && score >= Number(threshold.toPrecision(12)),
    complete,
    cases_graded: entry.graded,
    input_tokens: entry.inputTokens,
    output_tokens: entry.outputTokens,
    cost_micros: Math.round(entry.costMicros),
    mean_latency_ms: entry.graded > 0 ? entry.latencyMs / entry.graded : null,
    error: entry.error,
  };
}

/** What a case would cost on an endpoint today, at the mean tokens of an entry. */
function costPerCase(endpoint: Endpoint, { inputTokens, outputTokens, caseCount }: Entry): number | null {
  return costMicros(endpoint, {
    inputTokens: inputTokens / caseCount,
    outputTokens: outputTokens / caseCount,
  });
}

interface Tested {
  entry: Entry;
  endpoint: Endpoint;
  evidence: Evidence;
}

/** The entries whose ids still name the models that were tested, cheapest first and unpriced last. */
function testedIn(entries: Entry[], endpoints: Endpoint[], suite: Suite): Tested[] {
  const cost = ({ evidence }: Tested): number => evidence.cost_per_case_micros ?? Number.MAX_VALUE;
  return entries
    .flatMap((entry): Tested[] => {
      const endpoint = endpoints.find(({ id }) => id === entry.model);
      if (!endpoint || identityOf(endpoint) !== entry.identity) return [];
      const today = {
        run_id: entry.runId,
        revision: entry.revision,
        cost_per_case_micros: costPerCase(endpoint, entry),
      };
      return [{ entry, endpoint, evidence: { ...resultOf(entry, suite.passThreshold), ...today } }];
    })
    .sort((a, b) => cost(a) - cost(b) || b.evidence.score - a.evidence.score);
}

/** The models that a request may be routed to, cheapest first. */
export function passingModels({ store, models }: Platform, suite: Suite): Endpoint[] {
  return testedIn(latestEntries(store, suite.id), models.endpoints.list(), suite)
    .filter(({ evidence }) => evidence.revision === suite.revision && evidence.passed)
    .map(({ endpoint }) => endpoint);
}

export function standingOf(
  { store, models }: Platform,
  suite: Suite,
): Pick<SuiteSummary, 'route' | 'evidence' | 'suggestions'> {
  const entries = latestEntries(store, suite.id);
  const endpoints = models.endpoints.list();
  const tested = testedIn(entries, endpoints, suite);
  const evidence = tested.map((each) => each.evidence).filter(({ revision }) => revision === suite.revision);
  const passing = evidence.filter(({ passed }) => passed);

  function exclusionOf(model: string): Exclusion {
    const entry = entries.find((each) => each.model === model);
    const because = (reason: Exclusion['reason'], message: string): Exclusion => ({ model, reason, message });
    if (!entry) return because('untested', 'It has no complete run');
    if (!endpoints.some(({ id }) => id === model))
      return because('model_removed', 'It is no longer registered');
    if (!tested.some((each) => each.entry === entry))
      return because('model_changed', 'Its id now names another model');
    if (entry.revision !== suite.revision)
      return because('stale_revision', 'The cases changed after its last run');
    return because('below_threshold', 'Its score is below the threshold');
  }

  const known = new Set([...entries.map(({ model }) => model), ...endpoints.map(({ id }) => id)]);
  for (const { model } of passing) known.delete(model);
  return {
    route: {
      model: routeModelOf(suite),
      pick: passing[0]?.model ?? null,
      passing,
      excluded: Array.from(known, exclusionOf),
    },
    evidence,
    suggestions:
      entries.length === 0 ? [{ reason: 'never_run' }] : reasonsToRerun(suite, entries, tested, endpoints),
  };
}

function reasonsToRerun(
  suite: Suite,
  entries: Entry[],
  everTested: Tested[],
  endpoints: Endpoint[],
): Suggestion[] {
  const revision = Math.max(...entries.map((entry) => entry.revision));
  const tested = everTested.filter(({ entry }) => entry.revision === revision);
  const repriced = tested.filter(
    ({ entry, endpoint }) =>
      entry.inputCost !== endpoint.inputCost || entry.outputCost !== endpoint.outputCost,
  );

  // With no pick, or one that has no prices, any priced model may be an improvement.
  const pick = tested.find(({ evidence }) => evidence.passed);
  const isCheaper = (endpoint: Endpoint): boolean =>
    (costPerCase(endpoint, pick?.entry ?? entries[0]!) ?? Infinity) <
    (pick?.evidence.cost_per_case_micros ?? Infinity);
  const untried = endpoints.filter(
    (endpoint) => !tested.some((each) => each.endpoint === endpoint) && isCheaper(endpoint),
  );

  const suggestions: Suggestion[] = revision === suite.revision ? [] : [{ reason: 'cases_changed' }];
  if (repriced.length > 0)
    suggestions.push({ reason: 'prices_changed', models: repriced.map(({ endpoint }) => endpoint.id) });
  if (untried.length > 0) suggestions.push({ reason: 'new_models', models: untried.map(({ id }) => id) });
  return suggestions;
}
