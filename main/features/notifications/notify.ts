import type { Tx } from '#platform/store/tx.ts';

/** How many are kept for each project and each person, and how many the bell lists. */
export const MOST_KEPT = 100;
const DETAIL_LENGTH = 500;

/** With neither a project nor a person, it is for the workstation's owner. */
export interface Notice {
  /** Everyone in this project sees it. */
  projectId?: number;
  /** Or only this person. */
  personId?: number;
  title: string;
  /** Never a case's content, since it would outlive the case. */
  detail?: string;
  /** A page of the app. */
  link?: string;
  isFailure?: boolean;
}

/** Rings the bell. */
export function notify(tx: Tx, notice: Notice): void {
  const { projectId = null, personId = null } = notice;
  tx.insert(
    `INSERT INTO notifications (project_id, person_id, title, detail, link, is_failure, created_at)
     VALUES (?, ?, ?, ?, ?, ?, ?)`,
    projectId,
    personId,
    notice.title,
    notice.detail?.slice(0, DETAIL_LENGTH).toWellFormed() ?? null,
    notice.link ?? null,
    Number(notice.isFailure ?? false),
    Date.now(),
  );
  tx.run(
    `DELETE FROM notifications WHERE id IN (
       SELECT id FROM notifications WHERE project_id IS ? AND person_id IS ?
       ORDER BY id DESC LIMIT -1 OFFSET ${MOST_KEPT})`,
    projectId,
    personId,
  );
  tx.publish(projectId, 'notifications');
}
