import { hash } from 'node:crypto';
import type { Platform } from '#platform/platform.ts';
import type { Reader } from '#platform/store/reader.ts';
import type { ImportPlan } from '#shared/contracts/transfer/transfer.ts';
import { Refusal } from '#shared/errors.ts';
import type { CaseRecord } from '#features/cases/index.ts';
import type { Progress } from './records.ts';
import type { RubricMap } from './rubric-map.ts';

/** The import that a row is saved for. */
export interface Saving {
  platform: Platform;
  importId: number;
  projectId: number;
  author: string;
  /** Who started it, if that was on the page. */
  personId?: number | null;
  plan: ImportPlan;
  progress: Progress;
  rubrics: RubricMap;
  /** The version that a table's verdicts are of. */
  rubricVersion: number;
  /** Whether a file with this content or this name was imported before. */
  isFileKnown: boolean;
}

export interface Added {
  cases: number;
  revisions: number;
  labels: number;
  verdicts: number;
}

export const nothingAdded = (): Added => ({ cases: 0, revisions: 0, labels: 0, verdicts: 0 });

export const isNothing = (added: Added): boolean => Object.values(added).every((count) => count === 0);

export function clash(reader: Reader, existing: CaseRecord, rubric: string): Refusal {
  const slug = reader.value<string>('SELECT slug FROM rubrics WHERE id = ?', existing.rubricId);
  const how = slug === rubric ? 'with other content' : `under the rubric "${slug}"`;
  return new Refusal(
    409,
    `The id "${existing.externalId}" is already a case ${how}, which was left as it is`,
  );
}

export const IMPORTED_UID = 'import-';

/** The same label gets the same uid on every workstation, so that their exports merge. */
export function labelUidOf(...facts: unknown[]): string {
  return IMPORTED_UID + hash('sha256', JSON.stringify(facts), 'base64url').slice(0, 22);
}
