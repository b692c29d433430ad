import type { JudgmentInput } from '#shared/contracts/cases/cases.ts';
import { UPLOAD_SCHEME } from '#shared/contracts/media/media.ts';
import { urlsOf } from '#shared/domain/parts.ts';
import { found, Refusal } from '#shared/errors.ts';
import {
  addJudgment,
  type CaseRecord,
  checkContent,
  checkJudgedVersion,
  findCase,
  setRenders,
  storeCase,
} from '#features/cases/index.ts';
import { addLabel, withdrawLabel } from '#features/review/index.ts';
import type { ExportedCase } from '../read/exported-case.ts';
import type { RubricMap } from './rubric-map.ts';
import { type Added, clash, labelUidOf, type Saving, showLatestVerdicts } from './saving.ts';

type Revision = ExportedCase['revisions'][number];

/** A revision in this project, with the slug that its rubric has in the export. */
interface Placed {
  revision: number;
  revisionId: number;
  rubricId: number;
  exportedRubric: string;
}

type Place = (exportedRevision: number | undefined) => Placed;

/** Inside a write: stores a case with its whole history, or adds what an existing one lacks. */
export function saveExported(saving: Saving, exported: ExportedCase, rubrics: RubricMap): Added {
  const {
    platform,
    record: { projectId },
  } = saving;
  const current = (): CaseRecord | undefined => findCase(platform.store, projectId, exported.externalId);
  const existing = current();
  const placed = new Map<number, Placed>();
  const along = existing ? undefined : verdictLoggedAlong(exported, rubrics);
  for (const revision of exported.revisions) {
    const rubric = rubrics.slugFor(revision.rubric);
    const here = existing
      ? matchRevision(saving, existing, revision, rubric)
      : storeRevision(saving, exported, revision, rubric, along);
    placed.set(revision.revision, { ...here, exportedRubric: revision.rubric });
  }
  const place: Place = (number = exported.revisions.at(-1)!.revision) =>
    found(placed.get(number), `Revision ${number}`);

  let verdicts = along ? 1 : 0;
  for (const judgment of exported.judgments.slice(verdicts)) {
    const { revisionId, rubricId, exportedRubric } = place(judgment.revision);
    const rubricVersion = rubrics.versionFor(exportedRubric, judgment.rubricVersion);
    checkJudgedVersion(platform.store, rubricId, rubricVersion);
    const here = { ...judgment, revisionId, rubricVersion };
    if (existing && hasJudgment(saving, here)) continue;
    addJudgment(platform, current()!, here);
    verdicts++;
  }
  if (existing && verdicts > 0) showLatestVerdicts(platform, current()!);
  const labels = exported.labels.filter((label) =>
    saveLabel(saving, current()!, label, place, rubrics),
  ).length;
  return { cases: existing ? 0 : 1, labels, verdicts };
}

/** Most cases have one revision and came with their verdict, and are quicker to store that way again. */
function verdictLoggedAlong(
  { revisions, judgments: [first] }: ExportedCase,
  rubrics: RubricMap,
): JudgmentInput | undefined {
  const { revision, rubric, createdAt } = revisions[0]!;
  if (revisions.length > 1 || first?.source !== 'product' || first.model) return undefined;
  if (first.revision !== revision || first.createdAt !== createdAt) return undefined;
  return { ...first, rubricVersion: rubrics.versionFor(rubric, first.rubricVersion) };
}

function storeRevision(
  { platform, record: { projectId } }: Saving,
  exported: ExportedCase,
  revision: Revision,
  rubric: string,
  judgment: JudgmentInput | undefined,
): CaseRecord {
  const { media } = platform;
  const isHere = (url: string): boolean =>
    !url.startsWith(UPLOAD_SCHEME) || !!media.find(projectId, url.slice(UPLOAD_SCHEME.length));
  if (!(revision.parts ?? []).flatMap(urlsOf).every(({ url }) => isHere(url))) {
    throw new Refusal(400, 'The case has uploaded media, which this file lacks. Export it again with media');
  }
  const copies = exported.media
    .filter((copy) => copy.revision === revision.revision && media.find(projectId, copy.sha256))
    .map(({ url, sha256 }) => [url, sha256] as const);
  return media.usingCopies(new Map(copies), () => {
    const { parts, images, context, createdAt } = revision;
    const input = { externalId: exported.externalId, rubric, parts, images, context, judgment };
    const { record } = storeCase(platform, projectId, input, { createdAt });
    const renders = revision.renders.filter(({ url }) => isHere(url));
    if (renders.length > 0) setRenders(platform, projectId, record.revisionId, renders);
    return record;
  });
}

function matchRevision(
  { platform: { store } }: Saving,
  existing: CaseRecord,
  revision: Revision,
  rubric: string,
): Omit<Placed, 'exportedRubric'> {
  const match = store.get<Placed>(
    `SELECT r.revision, r.id AS revisionId, r.rubric_id AS rubricId FROM revisions r JOIN rubrics ON rubrics.id = r.rubric_id
     WHERE r.case_id = ? AND r.parts = ? AND rubrics.slug = ? ORDER BY r.revision = ? DESC, r.revision DESC LIMIT 1`,
    existing.id,
    checkContent(revision).text,
    rubric,
    revision.revision,
  );
  if (!match) throw clash(store, existing, rubric);
  return match;
}

function hasJudgment(
  { platform }: Saving,
  judgment: ExportedCase['judgments'][number] & { revisionId: number },
): boolean {
  const match = platform.store.value(
    `SELECT 1 FROM judgments WHERE revision_id = ? AND source = ? AND rubric_version = ? AND verdict = ?
     AND reasons = ? AND created_at = ifnull(?, created_at)`,
    judgment.revisionId,
    judgment.source,
    judgment.rubricVersion,
    judgment.verdict,
    JSON.stringify(judgment.reasons ?? []),
    judgment.createdAt ?? null,
  );
  return match !== undefined;
}

/** Returns whether the label is new. */
function saveLabel(
  { platform }: Saving,
  record: CaseRecord,
  label: ExportedCase['labels'][number],
  place: Place,
  rubrics: RubricMap,
): boolean {
  const { revision, exportedRubric } = place(label.revision);
  const versionOf = (version?: number | null): number | null =>
    version ? rubrics.versionFor(exportedRubric, version) : null;
  const uid = label.uid ?? labelUidOf(revision, label.reviewer, label.verdict, label.reason, label.createdAt);
  const added = addLabel(platform, record, {
    ...label,
    uid,
    revision,
    rubricVersion: versionOf(label.rubricVersion),
  });
  if (!added.isNew) return false;
  if (label.withdrawnAt) withdrawLabel(platform, added.record, uid, label.withdrawnAt);
  // Set last, since withdrawing a label that has added a rule would edit the rubric.
  if (label.addedRuleInVersion) {
    platform.store.run(
      'UPDATE labels SET added_version = ? WHERE id = ?',
      versionOf(label.addedRuleInVersion),
      added.label.id,
    );
  }
  return true;
}
