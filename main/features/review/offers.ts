import type { Store } from '#platform/store/store.ts';
import { LEASE_MS } from '#shared/contracts/review/queues.ts';
import { DAY_MS } from '#shared/units.ts';
import type { CaseRecord } from '#features/cases/index.ts';
import type { Reader } from '#platform/store/reader.ts';
import type { Tx } from '#platform/store/tx.ts';

/** An ended lease is kept this long for a label that waits in a browser. */
const KEPT_MS = 30 * DAY_MS;

/** One page of one person. */
export interface Holder {
  personId: number;
  holder: string;
}

export interface Selection {
  queue: string;
  chance: number;
}

export interface Lease extends Holder, Selection {
  caseId: number;
  /** Its place in the holder's hand. The case on screen is at 0. */
  position: number;
}

/** The running leases of a rubric, those furthest from a screen first. */
export function leasesOf(store: Reader, rubricId: number): Lease[] {
  return store.all<Lease>(
    `SELECT case_id AS caseId, person_id AS personId, holder, position, queue, chance
     FROM offers
     WHERE offers.rubric_id = ? AND expires_at > ? ORDER BY position DESC`,
    rubricId,
    Date.now(),
  );
}

export function offerOf(
  store: Reader,
  caseId: number,
  personId: number,
  revisionId: number,
): (Selection & { verdictVisible: number }) | undefined {
  return store.get(
    `SELECT queue, chance, verdict_visible AS verdictVisible FROM offers
     WHERE case_id = ? AND person_id = ? AND revision_id = ?`,
    caseId,
    personId,
    revisionId,
  );
}

export function startLease(
  tx: Tx,
  record: CaseRecord,
  lease: Holder & Selection & { position: number; verdictVisible: number },
): void {
  tx.run(
    `INSERT OR REPLACE INTO offers (case_id, project_id, rubric_id, revision_id, expires_at,
       person_id, holder, position, queue, chance, verdict_visible)
     VALUES (?, ?, ?, ?, ?, @personId, @holder, @position, @queue, @chance, @verdictVisible)`,
    record.id,
    record.projectId,
    record.rubricId,
    record.revisionId,
    Date.now() + LEASE_MS,
    lease,
  );
}

/** Returns false if this revision was never offered to the person. */
export function renewLease(
  tx: Tx,
  { personId, holder }: Holder,
  held: { id: number; revisionId: number },
  position: number,
): boolean {
  const changed = tx.run(
    'UPDATE offers SET holder = ?, position = ?, expires_at = ? WHERE case_id = ? AND person_id = ? AND revision_id = ?',
    holder,
    position,
    Date.now() + LEASE_MS,
    held.id,
    personId,
    held.revisionId,
  );
  return changed > 0;
}

export function endLease(tx: Tx, caseId: number, personId: number): void {
  tx.run(
    'UPDATE offers SET expires_at = ? WHERE case_id = ? AND person_id = ?',
    Date.now() - 1,
    caseId,
    personId,
  );
}

export function endLeasesOf(tx: Tx, rubricId: number, { personId, holder }: Holder): void {
  tx.run(
    `UPDATE offers SET expires_at = @now - 1
     WHERE rubric_id = @rubricId AND expires_at > @now AND person_id = @personId AND holder = @holder`,
    { now: Date.now(), rubricId, personId, holder },
  );
}

export async function forgetOldOffers(store: Store, signal: AbortSignal): Promise<void> {
  const old = store.all<{ caseId: number; personId: number }>(
    `SELECT case_id AS caseId, person_id AS personId FROM rubrics CROSS JOIN offers ON offers.rubric_id = rubrics.id
     WHERE expires_at < ? LIMIT 10000`,
    Date.now() - KEPT_MS,
  );
  await store.writeEach(
    old,
    (tx, offer) =>
      tx.run(
        'DELETE FROM offers WHERE case_id = @caseId AND person_id = @personId AND expires_at < ?',
        offer,
        Date.now() - KEPT_MS,
      ),
    signal,
  );
}
