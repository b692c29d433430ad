import { handle } from '#platform/http/route.ts';
import type { Reader } from '#platform/store/reader.ts';
import type { Tx } from '#platform/store/tx.ts';
import { createProject, type ProjectView, renameProject } from '#shared/contracts/access/access.ts';
import { displayName, isoTime } from '#shared/contracts/values.ts';
import type { ProjectRole } from '#shared/contracts/route.ts';
import { found, Refusal } from '#shared/errors.ts';
import { refuseIfChanged } from '#shared/starting-point.ts';
import { validate } from '#shared/validate.ts';
import { keepAccessEntries, recordAudit } from './audit.ts';
import { keepRevoked, revocationsIn } from './keys/revoked-keys.ts';

const VISIBLE = `
  SELECT iif(p.is_owner, 'admin', m.role) AS role, j.id, j.name, j.created_at AS createdAt
  FROM people p JOIN projects j LEFT JOIN members m ON m.project_id = j.id AND m.person_id = p.id
  WHERE p.id = ? AND j.deleted_at IS NULL AND (p.is_owner OR m.role IS NOT NULL)`;
const VISIBLE_BY_ID = `${VISIBLE} AND j.id = ?`;

/** Null when the person may not see the project, or there is none. */
export function roleIn(store: Reader, projectId: number, personId: number): ProjectRole | null {
  return store.value<ProjectRole>(VISIBLE_BY_ID, personId, projectId) ?? null;
}

export function projectsOf(store: Reader, personId: number): ProjectView[] {
  return store
    .all<Omit<ProjectView, 'createdAt'> & { createdAt: number }>(`${VISIBLE} ORDER BY j.id`, personId)
    .map((project) => ({ ...project, createdAt: isoTime(project.createdAt) }));
}

/** Ids are never given out again, so those that are missing were deleted. */
export function deletedProjectIds(store: Reader): number[] {
  const lastId = store.value<number>("SELECT seq FROM sqlite_sequence WHERE name = 'projects'") ?? 0;
  const present = new Set(store.column<number>('SELECT id FROM projects WHERE deleted_at IS NULL'));
  return Array.from({ length: lastId }, (_, index) => index + 1).filter((id) => !present.has(id));
}

export function findProjectId(store: Reader, name: string): number | undefined {
  return store.value<number>('SELECT id FROM projects WHERE name = ? AND deleted_at IS NULL', name.trim());
}

export function projectName(store: Reader, id: number): string {
  const name = store.value<string>('SELECT name FROM projects WHERE id = ? AND deleted_at IS NULL', id);
  return found(name, 'The project');
}

function refuseTakenName(store: Reader, name: string, ownId?: number): void {
  const holder = findProjectId(store, name);
  if (holder && holder !== ownId)
    throw new Refusal(409, `name "${name}" is already taken`, { field: 'name' });
}

export function addProject(tx: Tx, given: string): number {
  const name = validate(displayName, given, "The project's name");
  refuseTakenName(tx, name);
  tx.publish(null, 'projects');
  return tx.insert('INSERT INTO projects (name, created_at) VALUES (?, ?)', name, Date.now());
}

export function ensureProject(tx: Tx, name: string): number {
  return findProjectId(tx, name) ?? addProject(tx, name);
}

/** Puts a project out of everyone's reach, before its rows are deleted. */
export function closeProject(tx: Tx, projectId: number): void {
  const now = Date.now();
  keepRevoked(tx, revocationsIn(tx));
  keepAccessEntries(tx, projectId, projectName(tx, projectId));
  tx.run('UPDATE projects SET deleted_at = ? WHERE id = ?', now, projectId);
  tx.run('UPDATE api_keys SET revoked_at = ? WHERE project_id = ?', now, projectId);
  tx.run('DELETE FROM members WHERE project_id = ?', projectId);
  tx.publish(null, 'projects');
}

export const projectRoutes = [
  handle(createProject, ({ platform, caller, body }) =>
    platform.store.write((tx) => {
      const projectId = addProject(tx, body.name);
      recordAudit(tx, {
        projectId,
        kind: 'settings',
        actor: caller.name,
        action: 'Created the project',
      });
      return projectsOf(tx, caller.personId).find(({ id }) => id === projectId)!;
    }),
  ),

  handle(renameProject, ({ platform, caller: { projectId, name: actor }, body }) =>
    platform.store.write((tx) => {
      const name = projectName(tx, projectId);
      refuseIfChanged(body.startedFrom, { name }, "The project's name");
      refuseTakenName(tx, body.name, projectId);
      tx.run('UPDATE projects SET name = ? WHERE id = ?', body.name, projectId);
      const action = `Renamed the project from "${name}" to "${body.name}"`;
      recordAudit(tx, { projectId, kind: 'settings', actor, action });
      tx.publish(null, 'projects');
    }),
  ),
];
