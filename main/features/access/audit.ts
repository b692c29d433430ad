import { handle } from '#platform/http/route.ts';
import type { Tx } from '#platform/store/tx.ts';
import { type AuditEntry, listAudit } from '#shared/contracts/access/audit.ts';
import { isoTime } from '#shared/contracts/values.ts';

const PAGE_SIZE = 50;

/** The actor of whatever a command does. */
export const COMMAND_LINE = 'Command line';

export interface Audited extends Pick<AuditEntry, 'kind' | 'actor' | 'action'> {
  /** Null for what concerns the whole workstation, which only the owner sees. */
  projectId: number | null;
}

/** The action must hold no secret, and no case's content or id. */
export function recordAudit(tx: Tx, { projectId, kind, actor, action }: Audited): void {
  tx.insert(
    'INSERT INTO audit (project_id, kind, actor, action, created_at) VALUES (?, ?, ?, ?, ?)',
    projectId,
    kind,
    actor,
    action,
    Date.now(),
  );
  tx.publish(projectId, 'audit');
}

export const auditRoutes = [
  handle(listAudit, ({ platform: { store }, caller, query }) => {
    const newestIn = (projectId: number | null) =>
      store.all<Omit<AuditEntry, 'createdAt'> & { createdAt: number }>(
        `SELECT id, kind, actor, action, created_at AS createdAt FROM audit
         WHERE project_id IS ? AND id < ? ORDER BY id DESC LIMIT ${PAGE_SIZE + 1}`,
        projectId,
        query.before ?? Number.MAX_SAFE_INTEGER,
      );
    const rows = [...newestIn(caller.projectId), ...(caller.isOwner ? newestIn(null) : [])];
    const page = rows.sort((a, b) => b.id - a.id).slice(0, PAGE_SIZE);
    return {
      entries: page.map((row) => ({ ...row, createdAt: isoTime(row.createdAt) })),
      older: rows.length > PAGE_SIZE ? page.at(-1)!.id : null,
    };
  }),
];
