import type { Platform } from '#platform/platform.ts';
import { type BatchResult, caseInput } from '#shared/contracts/cases/cases.ts';
import { codeOf, Refusal } from '#shared/errors.ts';
import { validate } from '#shared/validate.ts';
import { ignoredIn } from '../ignored.ts';
import { rubricNotFound, storeCase } from './log.ts';

/** Stores each case by itself, in short writes, so that labels slip in between. */
export async function storeBatch(
  platform: Platform,
  projectId: number,
  cases: readonly unknown[],
): Promise<BatchResult[]> {
  const results: BatchResult[] = [];
  // A rubric that is created meanwhile stays missing to the end. Otherwise a final would be stored,
  // and then replaced by its refused draft when the client sent that again.
  const missingRubrics = new Set<unknown>();
  await platform.store.writeEach(cases, (tx, sent) => {
    const { externalId, rubric } = Object(sent) as Record<string, unknown>;
    try {
      const input = validate(caseInput, sent, 'case');
      if (missingRubrics.has(rubric)) throw rubricNotFound(input.rubric);
      const status = storeCase(platform, tx, projectId, input).outcome === 'created' ? 201 : 200;
      results.push({ externalId: input.externalId, status, ignored: ignoredIn(sent, input) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const code = codeOf(error);
      if (code === 'rubric_not_found') missingRubrics.add(rubric);
      const named = typeof externalId === 'string' ? externalId : null;
      results.push({ externalId: named, status: error.status, error: error.message, code });
    }
  });
  return results;
}
