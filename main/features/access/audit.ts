import { handle } from '#platform/http/route.ts';
import type { Reader } from '#platform/store/reader.ts';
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
export function recordAudit(tx: Tx, { projectId, kind, actor, action }: Audited, time = Date.now()): void {
  tx.insert(
    'INSERT INTO audit (project_id, kind, actor, action, created_at) VALUES (?, ?, ?, ?, ?)',
    projectId,
    kind,
    actor,
    action,
    time,
  );
  tx.publish(projectId, 'audit');
}

const inProject = (name: string): string => `, in the project "${name}"`;

/** Hands the owner a project's entries about keys and people, which would otherwise go with it. */
export function keepAccessEntries(tx: Tx, projectId: number, projectName: string): void {
  tx.run(
    "UPDATE audit SET project_id = NULL, action = action || ? WHERE project_id = ? AND kind IN ('key', 'person')",
    inProject(projectName),
    projectId,
  );
}

interface StoredEntry extends Audited {
  createdAt: number;
  projectName: string | null;
  projectCreatedAt: number | null;
}

function allEntries(store: Reader): StoredEntry[] {
  return store.all(
    `SELECT a.project_id AS projectId, a.kind, a.actor, a.action, a.created_at AS createdAt,
       p.name AS projectName, p.created_at AS projectCreatedAt
     FROM audit a LEFT JOIN projects p ON p.id = a.project_id ORDER BY a.id`,
  );
}

/** Adds the entries of another database that this one lacks. The owner gets those whose project is not here. */
export function copyAuditTrail(tx: Tx, from: Reader): void {
  const identityOf = ({ createdAt, kind, actor }: StoredEntry): string => `${createdAt} ${kind} ${actor}`;
  const known = new Set(allEntries(tx).map(identityOf));
  for (const entry of allEntries(from).filter((each) => !known.has(identityOf(each)))) {
    const { projectId, projectName, projectCreatedAt, action, createdAt } = entry;
    const hasProject = tx.value(
      'SELECT 1 FROM projects WHERE id = ? AND created_at = ?',
      projectId,
      projectCreatedAt,
    );
    if (projectName === null || hasProject) recordAudit(tx, entry, createdAt);
    else recordAudit(tx, { ...entry, projectId: null, action: action + inProject(projectName) }, createdAt);
  }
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
    const page = rows.toSorted((a, b) => b.id - a.id).slice(0, PAGE_SIZE);
    return {
      entries: page.map((row) => ({ ...row, createdAt: isoTime(row.createdAt) })),
      older: rows.length > PAGE_SIZE ? page.at(-1)!.id : null,
    };
  }),
];
