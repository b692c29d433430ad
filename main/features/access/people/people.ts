import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import type { ProjectRole } from '#shared/contracts/route.ts';
import { found, Refusal } from '#shared/errors.ts';

export interface Person {
  id: number;
  name: string;
  email: string | null;
  isOwner: 0 | 1;
  passwordHash: string | null;
  identity: string | null;
  joinedAt: number | null;
}

const PERSON = `
  SELECT id, name, email, is_owner AS isOwner, password_hash AS passwordHash, identity, joined_at AS joinedAt
  FROM people WHERE removed_at IS NULL`;

export function findPerson(
  store: Store,
  by: 'id' | 'email' | 'identity',
  value: unknown,
): Person | undefined {
  return store.get<Person>(`${PERSON} AND ${by} = ?`, value);
}

export function requirePerson(store: Store, id: number): Person {
  return found(findPerson(store, 'id', id), `Person ${id}`);
}

export function everyone(store: Store): Person[] {
  return store.all<Person>(`${PERSON} ORDER BY is_owner DESC, name`);
}

export function isTaken(store: Store, field: 'name' | 'email', value: string, personId: number): boolean {
  return store.value(`SELECT 1 FROM people WHERE ${field} = ? AND id <> ?`, value, personId) !== undefined;
}

/** Inside a write. Labels carry the name and sign-in goes by the address, so neither is shared. */
export function setDetail(
  { store, events }: Platform,
  personId: number,
  field: 'name' | 'email',
  value: string,
): void {
  if (isTaken(store, field, value, personId)) {
    throw new Refusal(409, `${field} "${value}" belongs to someone else here`, { field });
  }
  store.run(`UPDATE people SET ${field} = ? WHERE id = ?`, value, personId);
  events.publish(null, 'people');
}

/** Inside a write: the owner's id. */
export function ensureOwner(store: Store): number {
  const now = Date.now();
  return (
    store.value<number>('SELECT id FROM people WHERE is_owner') ??
    store.insert(
      "INSERT INTO people (name, is_owner, created_at, joined_at) VALUES ('Owner', 1, ?, ?)",
      now,
      now,
    )
  );
}

/** Inside a write: the person with this address, who is added or brought back if need be. */
export function ensurePerson(store: Store, email: string): Person {
  if (store.run('UPDATE people SET removed_at = NULL WHERE email = ?', email) === 0) {
    if (isTaken(store, 'name', email, 0)) {
      throw new Refusal(409, `email "${email}" is the name of someone else here`, { field: 'email' });
    }
    store.insert('INSERT INTO people (name, email, created_at) VALUES (?, ?, ?)', email, email, Date.now());
  }
  return findPerson(store, 'email', email)!;
}

/** Inside a write. Null takes the person out of the project. */
export function setRole(
  { store, events }: Platform,
  projectId: number,
  personId: number,
  role: ProjectRole | null,
): void {
  store.run('DELETE FROM members WHERE project_id = ? AND person_id = ?', projectId, personId);
  if (role)
    store.run(
      'INSERT INTO members (project_id, person_id, role) VALUES (?, ?, ?)',
      projectId,
      personId,
      role,
    );
  events.publish(null, 'people');
}
