import type { Reader } from '#platform/store/reader.ts';
import type { Store } from '#platform/store/store.ts';
import type { Standing } from '#shared/contracts/cases/cases.ts';
import type { Verdict } from '#shared/contracts/values.ts';
import type { Part, PartOf } from '#shared/domain/parts.ts';
import { parseParts } from '#shared/json/case-parts.ts';
import { found } from '#shared/errors.ts';
import type { JsonText } from '#shared/json/text.ts';

/** What lists filter on. Each verdict is that of the current revision. */
export interface Filing {
  rubricId: number;
  standing: Standing;
  label: Verdict | 'none';
  product: Verdict | 'none';
  regrade: Verdict | 'none';
}

export interface CaseRecord extends Filing {
  id: number;
  projectId: number;
  externalId: string;
  bucketId: number;
  revision: number;
  revisionId: number;
  labelId: number | null;
  productId: number | null;
  regradeId: number | null;
}

export interface RevisionContent {
  parts: Part[];
  renders: PartOf<'image'>[];
  context: JsonText | null;
}

const RECORD = `
  SELECT c.id, c.project_id AS projectId, c.external_id AS externalId, c.rubric_id AS rubricId,
    c.bucket_id AS bucketId, c.revision, r.id AS revisionId, c.label_id AS labelId,
    c.product_id AS productId, c.regrade_id AS regradeId, b.standing, b.label, b.product, b.regrade
  FROM cases c
  JOIN buckets b ON b.id = c.bucket_id
  JOIN revisions r ON r.case_id = c.id AND r.revision = c.revision`;
const BY_EXTERNAL_ID = `${RECORD} WHERE c.project_id = ? AND c.external_id = ?`;
const BY_ID = `${RECORD} WHERE c.id = ?`;

export function findCase(store: Store, projectId: number, externalId: string): CaseRecord | undefined {
  return store.get<CaseRecord>(BY_EXTERNAL_ID, projectId, externalId);
}

export function requireCase(store: Store, projectId: number, externalId: string): CaseRecord {
  return found(findCase(store, projectId, externalId), `externalId "${externalId}"`);
}

/** For ids that came from the caller's own project. */
export function caseById(store: Store, id: number): CaseRecord | undefined {
  return store.get<CaseRecord>(BY_ID, id);
}

export function readRevision(
  store: Store,
  projectId: number,
  revisionId: number,
): RevisionContent | undefined {
  const row = store.get<{ parts: string; renders: string | null; context: JsonText | null }>(
    'SELECT parts, renders, context FROM revisions WHERE id = ? AND project_id = ?',
    revisionId,
    projectId,
  );
  return (
    row && {
      parts: parseParts(row.parts),
      renders: JSON.parse(row.renders ?? '[]') as PartOf<'image'>[],
      context: row.context,
    }
  );
}

const SIZES = `
  SELECT (SELECT total(octet_length(parts)) FROM revisions WHERE case_id = ids.value) FROM json_each(?) ids`;

/** The first of these cases whose revisions fit in so many bytes, and at least one. */
export function firstWithin(store: Reader, caseIds: readonly number[], bytes: number): number[] {
  let room = bytes;
  const tooMany = store
    .column<number>(SIZES, JSON.stringify(caseIds))
    .findIndex((size) => (room -= size) < 0);
  return caseIds.slice(0, tooMany < 0 ? undefined : Math.max(tooMany, 1));
}
