import type { Reader } from '#platform/store/reader.ts';
import type { Tx } from '#platform/store/tx.ts';

/** What a call with this id did to the case, if it has been made before. */
export function eventOf(
  reader: Reader,
  caseId: number,
  eventId?: string | null,
): { judgmentId: number | null } | undefined {
  const sql = 'SELECT judgment_id AS judgmentId FROM case_events WHERE case_id = ? AND event_id = ?';
  return eventId ? reader.get(sql, caseId, eventId) : undefined;
}

export function noteEvent(
  tx: Tx,
  caseId: number,
  eventId?: string | null,
  judgmentId: number | null = null,
): void {
  if (eventId) tx.run('INSERT OR REPLACE INTO case_events VALUES (?, ?, ?)', caseId, eventId, judgmentId);
}
