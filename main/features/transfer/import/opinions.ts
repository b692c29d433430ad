// A label or verdict in a cell has no id and no time, so only what it says tells whether it is news.
// One that was said before may be the same file again or a change of mind, and waits for the file's end.
import type { Reader } from '#platform/store/reader.ts';
import type { Tx } from '#platform/store/tx.ts';
import type { Verdict } from '#shared/contracts/values.ts';
import {
  addJudgment,
  addLabel,
  caseById,
  type CaseRecord,
  findLabel,
  REVIEWER,
} from '#features/cases/index.ts';
import type { RowLabel } from '../read/exported-schema.ts';
import { saveProgress } from './records.ts';
import { type Added, IMPORTED_UID, isNothing, labelUidOf, type Saving } from './saving.ts';

export type Opinion =
  | { label: RowLabel & { reviewer: string; personId?: number | null; revision: number } }
  | { judgment: { verdict: Verdict; reasons: string[]; rubricVersion: number; revisionId: number } };

/** Something that the same reviewer, or the product, said of the same revision earlier. */
interface Said {
  isSame: boolean;
  isImported: boolean;
  importId: number | null;
}

/** `change` goes back on what was said last. `carried` was said under another version of the rubric. */
type Novelty = 'new' | 'known' | 'change' | 'carried';

// A person goes by their present name, so their labels are looked for apart from those under a bare name.
const LABELS = `
  SELECT import_id AS importId, uid GLOB '${IMPORTED_UID}*' AS isImported,
    verdict = :verdict AND reason IS :reason AND note IS :note AND adjudicates = :adjudicates AND rules = :rules AS isSame
  FROM labels WHERE revision = :revision AND id IN (
    SELECT id FROM labels WHERE case_id = :caseId AND person_id IS NULL AND reviewer = :reviewer COLLATE NOCASE
    UNION ALL
    SELECT id FROM labels l WHERE case_id = :caseId AND person_id > 0 AND ${REVIEWER} = :reviewer COLLATE NOCASE
  ) ORDER BY created_at, id`;
const JUDGMENTS = `
  SELECT rubric_version AS version, import_id AS importId, import_id IS NOT NULL AS isImported,
    verdict = ? AND reasons = ? AS isSame
  FROM judgments WHERE revision_id = ? AND source = 'product' ORDER BY created_at, id`;

function noveltyOfRepeat(importId: number, said: readonly Said[]): Novelty {
  const latest = said.at(-1)!;
  if (latest.isSame) return 'known';
  // This file has moved on from what was there, so it is not an old one again.
  if (latest.importId === importId) return 'new';
  // An old file must not overrule what was decided here after it.
  return said.findLast(({ isImported }) => isImported)?.isSame ? 'known' : 'change';
}

function noveltyOf(reader: Reader, saving: Saving, caseId: number, opinion: Opinion): Novelty {
  if ('label' in opinion) {
    const { adjudicates, note = null, rules } = opinion.label;
    const stored = { note, adjudicates: Number(adjudicates), rules: JSON.stringify([...new Set(rules)]) };
    const said = reader.all<Said>(LABELS, { ...opinion.label, ...stored, caseId });
    return said.some((each) => each.isImported && each.isSame)
      ? noveltyOfRepeat(saving.importId, said)
      : 'new';
  }
  const { verdict, reasons, revisionId, rubricVersion } = opinion.judgment;
  const all = reader.all<Said & { version: number }>(JUDGMENTS, verdict, JSON.stringify(reasons), revisionId);
  const said = all.filter(({ version }) => version === rubricVersion);
  if (said.some(({ isSame }) => isSame)) return noveltyOfRepeat(saving.importId, said);
  if (saving.isFileKnown && all.some(({ isSame }) => isSame)) {
    return noveltyOfRepeat(saving.importId, all) === 'known' ? 'carried' : 'change';
  }
  saving.progress.hasOtherVerdicts ||= all.some(({ importId }) => importId !== saving.importId);
  return 'new';
}

function add(tx: Tx, importId: number, caseId: number, opinion: Opinion): 'labels' | 'verdicts' {
  const record = caseById(tx, caseId)!;
  if ('judgment' in opinion) {
    addJudgment(tx, record, { ...opinion.judgment, source: 'product', importId });
    return 'verdicts';
  }
  const { revision, reviewer, verdict, reason, adjudicates } = opinion.label;
  const facts = [revision, reviewer.toLowerCase(), verdict, reason, adjudicates];
  let uid = labelUidOf(...facts);
  while (findLabel(tx, caseId, uid)) uid = labelUidOf(uid);
  addLabel(tx, record, { ...opinion.label, uid, importId });
  return 'labels';
}

const speakerOf = (opinion: Opinion): string =>
  'label' in opinion ? opinion.label.reviewer.toLowerCase() : '';

/** Adds those of a row's opinions that are news, and counts them in `added`. */
export function saveOpinions(
  tx: Tx,
  saving: Saving,
  { id: caseId }: CaseRecord,
  opinions: readonly Opinion[],
  added: Added,
): void {
  const { importId, projectId } = saving;
  const waiting: [Opinion, Novelty][] = [];
  for (const opinion of opinions) {
    const novelty = noveltyOf(tx, saving, caseId, opinion);
    // A later row has the last word.
    tx.run(
      'DELETE FROM import_repeats WHERE case_id = ? AND import_id = ? AND speaker = ?',
      caseId,
      importId,
      speakerOf(opinion),
    );
    if (novelty === 'new') added[add(tx, importId, caseId, opinion)]++;
    else if (novelty !== 'known') waiting.push([opinion, novelty]);
  }
  for (const [index, [opinion, novelty]] of waiting.entries()) {
    tx.run(
      `REPLACE INTO import_repeats (project_id, import_id, case_id, speaker, opinion, is_change, is_counted)
       VALUES (?, ?, ?, ?, ?, ?, ?)`,
      projectId,
      importId,
      caseId,
      speakerOf(opinion),
      JSON.stringify(opinion),
      Number(novelty === 'change'),
      Number(index === 0 && isNothing(added)),
    );
  }
}

interface Repeat {
  id: number;
  caseId: number;
  opinion: string;
  isChange: number;
  isCounted: number;
}

function* takeRepeats(reader: Reader, importId: number): Generator<Repeat> {
  const next = `
    SELECT id, case_id AS caseId, opinion, is_change AS isChange, is_counted AS isCounted
    FROM import_repeats WHERE import_id = ? ORDER BY id LIMIT 1`;
  for (let repeat; (repeat = reader.get<Repeat>(next, importId));) yield repeat;
}

/**
 * At the file's end, adds the changes of mind that no later row took back. If any verdict differs
 * from before, the file is a new run of the product, so its other verdicts are the new version's too.
 */
export async function saveRepeats(saving: Saving, signal: AbortSignal): Promise<void> {
  const { platform, projectId, importId, progress } = saving;
  const { store } = platform;
  const changedVerdicts = await store.read({
    sql: "SELECT 1 FROM import_repeats WHERE import_id = ? AND speaker = '' AND is_change LIMIT 1",
    values: [importId],
  });
  progress.hasOtherVerdicts ||= changedVerdicts.length > 0;
  await store.writeEach(
    takeRepeats(store, importId),
    (tx, { id, caseId, opinion, isChange, isCounted }) => {
      tx.run('DELETE FROM import_repeats WHERE id = ?', id);
      if (!isChange && !progress.hasOtherVerdicts) return;
      progress.counts[add(tx, importId, caseId, JSON.parse(opinion) as Opinion)]++;
      progress.counts.repeated -= isCounted;
      saveProgress(tx, projectId, importId, progress);
    },
    signal,
  );
}
