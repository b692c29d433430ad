import { LEASE_MS } from '#shared/contracts/review/queues.ts';
import { DAY_MS } from '#shared/units.ts';
import type { CaseRecord } from '#features/cases/index.ts';
import type { Reader } from '#platform/store/reader.ts';
import type { Tx } from '#platform/store/tx.ts';

/** An ended lease is kept this long for a label that waits in a browser. */
const KEPT_MS = 30 * DAY_MS;

/** How long a case that is between two pages, or whose label was just undone, waits to be claimed. */
const CLAIM_MS = 15_000;
/** The position of a case that undo has put back on screen, until its page reports it. */
const JUST_UNDONE = -1;

/** One page of one person. */
export interface Holder {
  personId: number;
  holder: string;
}

/** Names one person's offer of one revision. */
export interface OfferKey {
  caseId: number;
  revisionId: number;
  personId: number;
}

interface Offer {
  queue: string;
  chance: number;
  verdictVisible: number;
  offeredAt: number;
}

export interface Lease extends OfferKey, Holder {
  /** Its place in the holder's hand. The case on screen is at 0. */
  position: number;
  isWanted: number;
}

const THIS_OFFER = 'case_id = :caseId AND revision_id = :revisionId AND person_id = :personId';

/** The running leases of a rubric, those furthest from a screen first. */
export function leasesOf(reader: Reader, rubricId: number): Lease[] {
  return reader.all<Lease>(
    `SELECT case_id AS caseId, revision_id AS revisionId, person_id AS personId, holder, position, is_wanted AS isWanted
     FROM offers WHERE rubric_id = ? AND expires_at > ? ORDER BY position DESC`,
    rubricId,
    Date.now(),
  );
}

/** The cases that a page has just given up for another, and so must not draw again yet. */
export function givenUpBy(reader: Reader, rubricId: number, page: Holder): number[] {
  return reader.column(
    `SELECT case_id FROM offers WHERE rubric_id = :rubricId AND person_id = :personId AND holder = :holder
       AND is_wanted AND expires_at BETWEEN :now - ${CLAIM_MS} AND :now`,
    { ...page, rubricId, now: Date.now() },
  );
}

export function offerOf(reader: Reader, key: OfferKey): Offer | undefined {
  return reader.get(
    `SELECT queue, chance, verdict_visible AS verdictVisible, offered_at AS offeredAt FROM offers WHERE ${THIS_OFFER}`,
    key,
  );
}

export function startLease(
  tx: Tx,
  record: CaseRecord,
  lease: Holder & Omit<Offer, 'offeredAt'> & { position: number },
): void {
  // Whoever gave this case up may draw it again from now on.
  tx.run('UPDATE offers SET is_wanted = 0 WHERE case_id = ?', record.id);
  tx.run(
    `INSERT OR REPLACE INTO offers (case_id, project_id, rubric_id, revision_id, offered_at, expires_at,
       person_id, holder, position, queue, chance, verdict_visible)
     VALUES (:id, :projectId, :rubricId, :revisionId, :now, :now + ${LEASE_MS},
       :personId, :holder, :position, :queue, :chance, :verdictVisible)`,
    { ...record, ...lease, now: Date.now() },
  );
}

/** Returns false if this revision was never offered to the person. */
export function renewLease(tx: Tx, lease: OfferKey & Holder & { position: number }): boolean {
  const sql = `UPDATE offers SET holder = :holder, position = :position, expires_at = ? WHERE ${THIS_OFFER}`;
  return tx.run(sql, Date.now() + LEASE_MS, lease) > 0;
}

/** Undo puts a case back on its reviewer's screen, so nobody else may draw it meanwhile. */
export function resumeLease(tx: Tx, key: OfferKey): void {
  tx.run(
    `UPDATE offers SET position = ${JUST_UNDONE}, is_wanted = 0, expires_at = :now + ${CLAIM_MS}
     WHERE ${THIS_OFFER} AND NOT EXISTS (
       SELECT 1 FROM offers other WHERE other.case_id = :caseId AND other.expires_at > :now)`,
    { ...key, now: Date.now() },
  );
}

export function markWanted(tx: Tx, key: OfferKey): void {
  tx.run(`UPDATE offers SET is_wanted = 1 WHERE ${THIS_OFFER}`, key);
}

export function endLease(tx: Tx, key: OfferKey): void {
  tx.run(`UPDATE offers SET expires_at = ? WHERE ${THIS_OFFER}`, Date.now() - 1, key);
}

export const isOf = (page: Holder, lease: Lease): boolean =>
  lease.personId === page.personId && lease.holder === page.holder;

export const isJustUndone = (lease: Lease): boolean => lease.position === JUST_UNDONE;

export function forgetOldOffers(tx: Tx): void {
  // Naming the rubrics lets SQLite use its index, and the limit keeps the write short.
  const sql = 'DELETE FROM offers WHERE rubric_id IN (SELECT id FROM rubrics) AND expires_at < ? LIMIT 5000';
  tx.run(sql, Date.now() - KEPT_MS);
}
