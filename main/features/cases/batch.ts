import type { Platform } from '#platform/platform.ts';
import { type BatchResult, caseInput } from '#shared/contracts/cases/cases.ts';
import { Refusal } from '#shared/errors.ts';
import { validate } from '#shared/validate.ts';
import { storeCase } from './log.ts';

/** Stores each case by itself, in short writes, so that labels slip in between. */
export async function storeBatch(
  platform: Platform,
  projectId: number,
  cases: readonly unknown[],
): Promise<BatchResult[]> {
  const results: BatchResult[] = [];
  await platform.store.writeEach(cases, (_tx, candidate) =>
    results.push(storeOne(platform, projectId, candidate)),
  );
  return results;
}

function storeOne(platform: Platform, projectId: number, candidate: unknown): BatchResult {
  try {
    const input = validate(caseInput, candidate, 'case');
    const { outcome } = storeCase(platform, projectId, input);
    return { externalId: input.externalId, status: outcome === 'created' ? 201 : 200 };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const named = (candidate as { externalId?: unknown } | null)?.externalId;
    return {
      externalId: typeof named === 'string' ? named : null,
      status: error.status,
      error: error.message,
    };
  }
}
