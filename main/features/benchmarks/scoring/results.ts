import { type FindingSeverity, findingSeverity, type Results } from '#shared/contracts/benchmarks/runs.ts';
import type { RuledFinding } from '#shared/contracts/benchmarks/benchmarks.ts';
import { ratio } from '#shared/statistics/index.ts';
import { RULES } from '../harness/definition.ts';
import type { RunFault } from '../harness/messages.ts';
import type { EndedDraw } from '../runs/draws.ts';
import type { RunSettings } from '../runs/saved.ts';
import type { Outline } from '../sets/read.ts';
import { harmonicMean, headline, intervals, mean, percentile, sum, type Tally } from './headline.ts';

const MICROS_IN_DOLLAR = 1e6;

const VALIDATION_NOTES = {
  judge: 'A validation judge matched findings to the catalogued bugs, and ruled on the rest.',
  location:
    'There was no judge, so findings were matched by file and line alone. A real bug that is not catalogued counts as invalid, and a wrong remark on the right line counts as caught.',
};

type Placed = EndedDraw & { outline: Outline };

const isCaught = ({ outcome }: RuledFinding): boolean => outcome === 'caught';
const isValid = ({ outcome }: RuledFinding): boolean => outcome === 'caught' || outcome === 'valid';
const isSignal = (finding: RuledFinding): boolean =>
  isCaught(finding) || (isValid(finding) && ['critical', 'high'].includes(finding.severity));

export function resultsOf(settings: RunSettings, outlines: Outline[], ended: EndedDraw[]): Results {
  const { k, provider, effort, contextWindow } = settings;
  const outlineById = new Map(outlines.map((outline) => [outline.id, outline]));
  const draws = ended.map((draw) => ({ ...draw, outline: outlineById.get(draw.recordId)! }));
  const scored = draws.filter((draw) => draw.failure === null);
  const errored = draws.filter((draw) => draw.failure !== null);
  const byRecord = [...Map.groupBy(scored, (draw) => draw.recordId).values()];
  const tallies = byRecord.map((ofRecord) => ofRecord.map(tallyOf));
  const findings = scored.flatMap((draw) => draw.findings);
  const signal = findings.filter(isSignal).length;
  const latencies = scored.map((draw) => draw.latencyMs);
  const latency = (share: number): number => Math.round(percentile(latencies, share));
  const method = settings.judge === null ? 'location' : 'judge';
  return {
    k,
    ...headline(tallies, k),
    recallMaxK: recallOfAnyDraw(byRecord),
    signalToNoiseRatio: signal / Math.max(1, findings.length - signal),
    bySeverity: Object.fromEntries(
      findingSeverity.options.map((severity) => [severity, scoresAt(severity, scored)]),
    ) as Results['bySeverity'],
    totalCost: sum(draws.map((draw) => draw.costMicros)) / MICROS_IN_DOLLAR,
    costPerReview: mean(scored.map((draw) => draw.costMicros)) / MICROS_IN_DOLLAR,
    latencyMsP50: latency(0.5),
    latencyMsP90: latency(0.9),
    latencyMsMax: latency(1),
    totalDraws: draws.length,
    okDraws: scored.length,
    erroredDraws: errored.length,
    errorRate: errored.length / draws.length,
    errors: errored.length > 0 ? errorsOf(errored) : undefined,
    effectiveModel: { provider, effort: effort ?? '', contextWindow },
    intervals: intervals(tallies, k),
    validation: {
      method,
      note: VALIDATION_NOTES[method],
      cost: sum(draws.map((draw) => draw.judgeCostMicros)) / MICROS_IN_DOLLAR,
    },
  };
}

function tallyOf({ draw, outline, findings }: Placed): Tally {
  return {
    draw,
    bugs: outline.severities.length,
    caught: findings.filter(isCaught).length,
    findings: findings.length,
    valid: findings.filter(isValid).length,
  };
}

function recallOfAnyDraw(byRecord: Placed[][]): number {
  const caughtIn = (draws: Placed[]): number =>
    new Set(draws.flatMap((draw) => draw.findings.filter(isCaught).map(({ bug }) => bug))).size;
  const bugsIn = (draws: Placed[]): number => draws[0]!.outline.severities.length;
  return ratio(sum(byRecord.map(caughtIn)), sum(byRecord.map(bugsIn))) ?? 0;
}

/** Recall goes by the catalogue's severity, and precision by the one that the model gave. */
function scoresAt(severity: FindingSeverity, scored: Placed[]): Results['bySeverity'][FindingSeverity] {
  const bugs = scored.flatMap(({ outline }) => outline.severities.filter((each) => each === severity));
  const caught = scored.flatMap(({ outline, findings }) =>
    findings.filter((finding) => isCaught(finding) && outline.severities[finding.bug!] === severity),
  );
  const findings = scored.flatMap((draw) => draw.findings.filter((finding) => finding.severity === severity));
  const recall = ratio(caught.length, bugs.length);
  const precision = ratio(findings.filter(isValid).length, findings.length);
  const f1Score = recall === null || precision === null ? null : harmonicMean(precision, recall);
  return { recall, precision, f1Score: recall === 0 ? 0 : f1Score, precisionScored: findings.length };
}

/** How often each name occurs, the commonest first. */
function countsOf<Name extends string>(names: Name[]): [Name, number][] {
  const counts = new Map<Name, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort(([nameA, a], [nameB, b]) => b - a || nameA.localeCompare(nameB));
}

function errorsOf(errored: Placed[]): Results['errors'] {
  const reasons = errored.map((draw) => draw.failure!);
  const languages = errored.map((draw) => draw.outline.language);
  return {
    erroredDraws: errored.length,
    contextWindowExceededDraws: reasons.filter((reason) => reason === 'context_window_exceeded').length,
    byReason: countsOf(reasons).map(([reason, count]) => ({ reason, count })),
    byLanguage: countsOf(languages).map(([language, count]) => ({ language, count })),
  };
}

/** Why these results cannot stand, or null if they can. */
export function faultOf({ errorRate, errors, okDraws }: Results): RunFault | null {
  if (errorRate <= RULES.highestErrorRate) return null;
  const commonest = errors?.byReason[0]?.reason;
  if (commonest === 'context_window_exceeded') return 'tooManyOverflows';
  if (commonest === 'internal_error') return 'judge';
  return commonest === 'endpoint_bad_output' && okDraws === 0 ? 'badOutput' : 'tooManyErrors';
}
