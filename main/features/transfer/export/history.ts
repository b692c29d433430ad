import type { Store } from '#platform/store/store.ts';
import { isoTime } from '#shared/contracts/values.ts';
import { arrayText, type JsonText, objectText } from '#shared/json/text.ts';
import { keptView, labelHistory } from '#features/review/index.ts';

export interface StoredCopy {
  revision: number;
  url: string;
  sha256: string;
  name: string | null;
}

interface RevisionRow {
  caseId: number;
  revision: number;
  rubric: string;
  createdAt: number;
  /** Null for the current revision, whose content the case's own fields hold. */
  parts: JsonText | null;
  renders: JsonText | null;
  context: JsonText | null;
}

interface JudgmentRow {
  caseId: number;
  createdAt: number;
  reasons: JsonText;
}

const OF_CASES = 'json_each(?) ids CROSS JOIN revisions r ON r.case_id = ids.value';

const REVISIONS = `
  SELECT r.case_id AS caseId, r.revision, (SELECT slug FROM rubrics WHERE id = r.rubric_id) AS rubric,
    r.created_at AS createdAt, iif(r.revision < c.revision, r.parts, NULL) AS parts,
    iif(r.revision < c.revision, r.renders, NULL) AS renders, iif(r.revision < c.revision, r.context, NULL) AS context
  FROM ${OF_CASES} CROSS JOIN cases c ON c.id = r.case_id ORDER BY r.id`;
const JUDGMENTS = `
  SELECT r.case_id AS caseId, r.revision, j.source, j.rubric_version AS rubricVersion, j.verdict, j.model,
    j.created_at AS createdAt, j.reasons
  FROM ${OF_CASES} CROSS JOIN judgments j ON j.revision_id = r.id ORDER BY j.id`;
const LABELS = `
  SELECT l.case_id AS caseId, l.id, l.wants_second AS wantsSecond
  FROM json_each(?) ids CROSS JOIN labels l ON l.case_id = ids.value`;
const COPIES = `
  SELECT r.case_id AS caseId, r.revision, l.url, l.sha256, m.name
  FROM ${OF_CASES} CROSS JOIN media_links l ON l.revision_id = r.id
  CROSS JOIN media m ON m.project_id = l.project_id AND m.sha256 = l.sha256`;

function byCase<Row extends { caseId: number }>(
  store: Store,
  sql: string,
  caseIds: readonly number[],
): Map<number, Row[]> {
  return Map.groupBy(store.all<Row>(sql, JSON.stringify(caseIds)), (row) => row.caseId);
}

export function copiesByCase(store: Store, caseIds: readonly number[]): (caseId: number) => StoredCopy[] {
  const copies = byCase<StoredCopy & { caseId: number }>(store, COPIES, caseIds);
  return (caseId) => (copies.get(caseId) ?? []).map(({ caseId: _caseId, ...copy }) => copy);
}

export interface History {
  /** A JSON object of the fields that an export adds to a case. */
  text: JsonText;
  rubrics: string[];
  copies: StoredCopy[];
}

/** The history of each case that still exists, in the order given. */
export function historiesOf(store: Store, projectId: number, caseIds: readonly number[]): History[] {
  const revisions = byCase<RevisionRow>(store, REVISIONS, caseIds);
  const judgments = byCase<JudgmentRow>(store, JUDGMENTS, caseIds);
  const labelled = byCase<{ caseId: number; id: number; wantsSecond: number }>(store, LABELS, caseIds);
  const copiesOf = copiesByCase(store, caseIds);

  const labelsOf = (caseId: number): object[] =>
    labelHistory(store, caseId).map(({ id, hasView, ...label }) => ({
      ...label,
      wantsSecond: labelled.get(caseId)!.some((each) => each.id === id && each.wantsSecond === 1),
      view: hasView ? keptView(store, projectId, id) : null,
    }));

  return caseIds.flatMap((caseId) => {
    const all = revisions.get(caseId);
    if (!all) return [];
    const copies = copiesOf(caseId);
    const text = objectText(
      {
        revisedAt: isoTime(all.at(-1)!.createdAt),
        labels: labelled.has(caseId) ? labelsOf(caseId) : [],
        media: copies,
      },
      {
        revisions: arrayText(all.slice(0, -1).map(revisionText)),
        judgments: arrayText((judgments.get(caseId) ?? []).map(judgmentText)),
      },
    );
    return { text, copies, rubrics: all.map(({ rubric }) => rubric) };
  });
}

function revisionText({ revision, rubric, createdAt, parts, renders, context }: RevisionRow): JsonText {
  return objectText(
    { revision, rubric, createdAt: isoTime(createdAt) },
    { parts, renders: renders ?? '[]', context },
  );
}

function judgmentText({ caseId: _caseId, createdAt, reasons, ...judgment }: JudgmentRow): JsonText {
  return objectText({ ...judgment, createdAt: isoTime(createdAt) }, { reasons });
}

export function externalIdsOf(store: Store, caseIds: readonly number[] = []): string[] {
  return store.column(
    'SELECT external_id FROM cases WHERE id IN (SELECT value FROM json_each(?))',
    JSON.stringify(caseIds),
  );
}
