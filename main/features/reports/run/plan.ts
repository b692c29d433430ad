import { type Content, estimateInputTokens } from '#platform/models/index.ts';
import type { Platform } from '#platform/platform.ts';
import type { ReportPlan } from '#shared/contracts/reports/page.ts';
import { DEFAULT_REPORT_CASES, type ReportInput } from '#shared/contracts/reports/reports.ts';
import { costMicros } from '#shared/models/cost.ts';
import { bucketsMatching, readRevision, sizeOf } from '#features/cases/index.ts';
import { requireVersion, type Rubric } from '#features/rubrics/index.ts';
import { caseBlocks, chooseJudge, needsModel, systemPrompt, unboundRules } from '#features/judge/index.ts';

const SAMPLE = 25;
/** A few sentences of reasons. It holds until the model has made a report to go by. */
const USUAL_REPLY_TOKENS = 120;

const REPLY_TOKENS = `
  SELECT output_tokens * 1.0 / (SELECT max(1, total(size) - reused) FROM report_tallies WHERE report_id = reports.id)
  FROM reports WHERE rubric_id = ? AND model = ? AND status = 'ready' AND output_tokens > 0 ORDER BY id DESC`;

/** What a report would take, going by its most recently labelled cases. */
export function planOf({ store, models }: Platform, rubric: Rubric, input: ReportInput): ReportPlan {
  const version = requireVersion(store, rubric, input.version ?? undefined);
  const { endpoint, noJudge } = chooseJudge(models, version, input.model);
  const buckets = bucketsMatching(store, rubric.projectId, { rubric: rubric.slug });
  const labelled = sizeOf(buckets.filter((bucket) => bucket.standing !== 'unlabelled'));
  const cases = Math.min(labelled, input.limit ?? DEFAULT_REPORT_CASES);
  const plan = { cases, usesModel: needsModel(version), model: endpoint?.id ?? null, noJudge };
  if (!endpoint || cases === 0) return { ...plan, inputTokens: 0, outputTokens: 0, costMicros: 0 };

  const system = systemPrompt(version.instructions, unboundRules(version));
  const sample = store.column<number>(
    `SELECT l.revision_id FROM cases c CROSS JOIN labels l ON l.id = c.label_id
     WHERE c.rubric_id = ? AND c.label_id IS NOT NULL ORDER BY c.label_id DESC LIMIT ?`,
    rubric.id,
    Math.min(cases, SAMPLE),
  );
  let sampleTokens = 0;
  for (const revisionId of sample) {
    const { parts, renders } = readRevision(store, rubric.projectId, revisionId)!;
    const content = caseBlocks([...parts, ...renders]).map((block): Content =>
      block.type === 'text' ? block : { type: 'image-url', url: block.url },
    );
    sampleTokens += estimateInputTokens({ system, messages: [{ role: 'user', content }] });
  }
  const replyTokens = store.value<number | null>(REPLY_TOKENS, rubric.id, endpoint.id) ?? USUAL_REPLY_TOKENS;
  const usage = {
    inputTokens: Math.round((cases * sampleTokens) / sample.length),
    outputTokens: Math.round(cases * replyTokens),
  };
  return { ...plan, ...usage, costMicros: costMicros(endpoint, usage) };
}
