import type { Reader } from '#platform/store/reader.ts';
import type { Tx } from '#platform/store/tx.ts';
import type { Standing } from '#shared/contracts/cases/cases.ts';
import type { CaseRecord } from '../records.ts';
import { type LabelRow, REVIEWER, reviewerOf } from './label-rows.ts';

type Counting = Pick<LabelRow, 'id' | 'revision' | 'verdict' | 'reviewer' | 'createdAt'>;

// These run at every label, so they stop at their first answer and never load a case's labels.
const COUNTING = `
  SELECT id, revision, verdict, ${REVIEWER} AS reviewer, created_at AS createdAt FROM labels l
  WHERE case_id = ? AND rubric_id = +? AND withdrawn_at IS NULL ORDER BY revision DESC, created_at DESC, id DESC`;

const LIVE = 'FROM labels l WHERE l.case_id = :caseId AND l.revision = :revision AND l.withdrawn_at IS NULL';

/** A label with the other verdict, which neither a ruling nor its own reviewer has replaced. */
const DISSENT = `
  SELECT 1 ${LIVE} AND l.verdict = iif(:verdict = 'pass', 'fail', 'pass')
    AND l.created_at >= (SELECT ifnull(max(l.created_at), 0) ${LIVE} AND l.adjudicates = 1)
    AND NOT EXISTS (
      SELECT 1 FROM labels later
      WHERE later.case_id = l.case_id AND later.revision = l.revision AND later.withdrawn_at IS NULL
        AND (later.created_at, later.id) > (l.created_at, l.id)
        AND (later.adjudicates OR ${reviewerOf('later')} = ${REVIEWER} COLLATE NOCASE))
  ORDER BY l.created_at DESC`;

const AWAITS_SECOND = `
  SELECT NOT EXISTS (SELECT 1 ${LIVE} AND ${REVIEWER} != :reviewer COLLATE NOCASE)
    AND EXISTS (SELECT 1 ${LIVE} AND l.wants_second)`;

function standingOf(reader: Reader, record: CaseRecord, counting?: Counting): Standing {
  if (!counting) return 'unlabelled';
  if (counting.revision !== record.revision) return 'changed';
  const values = { ...counting, caseId: record.id };
  if (reader.value(DISSENT, values)) return 'disputed';
  return reader.value(AWAITS_SECOND, values) ? 'needs-second' : 'labelled';
}

/** Makes a case's row show the label that counts, and where the case stands. */
export function refileLabels(tx: Tx, record: CaseRecord): CaseRecord {
  // A label given under another rubric says nothing about this one.
  const counting = tx.get<Counting>(COUNTING, record.id, record.rubricId);
  const refiled: CaseRecord = {
    ...record,
    labelId: counting?.id ?? null,
    label: counting?.revision === record.revision ? counting.verdict : 'none',
    standing: standingOf(tx, record, counting),
  };
  tx.run(
    'UPDATE cases SET label_id = :labelId, label = :label, standing = :standing, labelled_at = ? WHERE id = :id',
    counting?.createdAt ?? null,
    refiled,
  );
  for (const topic of ['cases', 'labels']) tx.publish(record.projectId, topic);
  return refiled;
}
