import { handle } from '#platform/http/route.ts';
import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import { createProject, type ProjectView, renameProject } from '#shared/contracts/access/access.ts';
import { displayName, isoTime } from '#shared/contracts/values.ts';
import type { ProjectRole } from '#shared/contracts/route.ts';
import { found, Refusal } from '#shared/errors.ts';
import { validate } from '#shared/validate.ts';
import { recordAudit } from './audit.ts';
import { forgetLiveKeys } from './keys/live-keys.ts';

const VISIBLE = `
  SELECT iif(p.is_owner, 'admin', m.role) AS role, j.id, j.name, j.created_at AS createdAt
  FROM people p JOIN projects j LEFT JOIN members m ON m.project_id = j.id AND m.person_id = p.id
  WHERE p.id = ? AND j.deleted_at IS NULL AND (p.is_owner OR m.role IS NOT NULL)`;
const VISIBLE_BY_ID = `${VISIBLE} AND j.id = ?`;

/** Null when the person may not see the project, or there is none. */
export function roleIn(store: Store, projectId: number, personId: number): ProjectRole | null {
  return store.value<ProjectRole>(VISIBLE_BY_ID, personId, projectId) ?? null;
}

export function projectsOf(store: Store, personId: number): ProjectView[] {
  return store
    .all<Omit<ProjectView, 'createdAt'> & { createdAt: number }>(`${VISIBLE} ORDER BY j.id`, personId)
    .map((project) => ({ ...project, createdAt: isoTime(project.createdAt) }));
}

export function findProjectId(store: Store, name: string): number | undefined {
  return store.value<number>('SELECT id FROM projects WHERE name = ? AND deleted_at IS NULL', name.trim());
}

export function projectName(store: Store, id: number): string {
  const name = store.value<string>('SELECT name FROM projects WHERE id = ? AND deleted_at IS NULL', id);
  return found(name, 'The project');
}

function refuseTakenName(store: Store, name: string, ownId?: number): void {
  const holder = findProjectId(store, name);
  if (holder && holder !== ownId)
    throw new Refusal(409, `name "${name}" is already taken`, { field: 'name' });
}

/** Inside a write. */
export function addProject({ store, events }: Platform, given: string): number {
  const name = validate(displayName, given, "The project's name");
  refuseTakenName(store, name);
  events.publish(null, 'projects');
  return store.insert('INSERT INTO projects (name, created_at) VALUES (?, ?)', name, Date.now());
}

/** Inside a write. */
export function ensureProject(platform: Platform, name: string): number {
  return findProjectId(platform.store, name) ?? addProject(platform, name);
}

/** Inside a write: puts a project out of everyone's reach, before its rows are deleted. */
export function closeProject({ store, events }: Platform, projectId: number): void {
  const now = Date.now();
  store.run('UPDATE projects SET deleted_at = ? WHERE id = ?', now, projectId);
  store.run('UPDATE api_keys SET revoked_at = ? WHERE project_id = ?', now, projectId);
  store.run('DELETE FROM members WHERE project_id = ?', projectId);
  forgetLiveKeys(store);
  events.publish(null, 'projects');
}

export const projectRoutes = [
  handle(createProject, ({ platform, caller, body }) =>
    platform.store.write((tx) => {
      const projectId = addProject(platform, body.name);
      recordAudit(tx, {
        projectId,
        kind: 'settings',
        actor: caller.name,
        action: 'Created the project',
      });
      return projectsOf(platform.store, caller.personId).find(({ id }) => id === projectId)!;
    }),
  ),

  handle(renameProject, ({ platform, caller: { projectId, name: actor }, body }) => {
    const { store, events } = platform;
    return store.write((tx) => {
      refuseTakenName(store, body.name, projectId);
      const action = `Renamed the project from "${projectName(store, projectId)}" to "${body.name}"`;
      tx.run('UPDATE projects SET name = ? WHERE id = ?', body.name, projectId);
      recordAudit(tx, { projectId, kind: 'settings', actor, action });
      tx.publish(null, 'projects');
    });
  }),
];
