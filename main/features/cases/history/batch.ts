import type { Platform } from '#platform/platform.ts';
import type { Tx } from '#platform/store/tx.ts';
import { type BatchResult, caseInput } from '#shared/contracts/cases/cases.ts';
import { codeOf, Refusal } from '#shared/errors.ts';
import { validate } from '#shared/validate.ts';
import { ignoredIn } from '../ignored.ts';
import { storeCase } from './log.ts';

/** Stores each case by itself, in short writes, so that labels slip in between. */
export async function storeBatch(
  platform: Platform,
  projectId: number,
  cases: readonly unknown[],
): Promise<BatchResult[]> {
  const results: BatchResult[] = [];
  await platform.store.writeEach(cases, (tx, sent) => results.push(storeOne(platform, tx, projectId, sent)));
  return results;
}

function storeOne(platform: Platform, tx: Tx, projectId: number, sent: unknown): BatchResult {
  try {
    const input = validate(caseInput, sent, 'case');
    const { outcome } = storeCase(platform, tx, projectId, input);
    return {
      externalId: input.externalId,
      status: outcome === 'created' ? 201 : 200,
      ignored: ignoredIn(sent, input),
    };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const named = (sent as { externalId?: unknown } | null)?.externalId;
    return {
      externalId: typeof named === 'string' ? named : null,
      status: error.status,
      error: error.message,
      code: codeOf(error),
    };
  }
}
