import type { Results } from '../contracts/benchmarks/runs.ts';

type Score = 'f1Score' | 'recallAvgK' | 'recallMaxK' | 'precisionAvgK' | 'signalToNoiseRatio';

/** The API's results give 0 where there was nothing to count. People are shown no figure there. */
export function scoresOf(results: Results): Record<Score, number | null> {
  const { f1Score, recallAvgK, recallMaxK, precisionAvgK, signalToNoiseRatio } = results;
  const hasRulings = Object.values(results.bySeverity).some(({ precisionScored }) => precisionScored > 0);
  if (hasRulings) return { f1Score, recallAvgK, recallMaxK, precisionAvgK, signalToNoiseRatio };

  // Only a review with findings goes to the judge, so those left by a failed one say nothing of the model.
  const judgeFailed = results.errors?.byReason.some(({ reason }) => reason === 'internal_error');
  const caught = results.okDraws > 0 && !judgeFailed ? 0 : null;
  return {
    f1Score: caught,
    recallAvgK: caught,
    recallMaxK: caught,
    precisionAvgK: null,
    signalToNoiseRatio: null,
  };
}
