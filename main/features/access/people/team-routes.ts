import { handle, type PersonCaller } from '#platform/http/route.ts';
import type { Platform } from '#platform/platform.ts';
import type { Store } from '#platform/store/store.ts';
import {
  changeRole,
  invitePerson,
  listPeople,
  removePerson,
  renewInvitation,
  signOutPerson,
} from '#shared/contracts/access/people.ts';
import type { ProjectRole } from '#shared/contracts/route.ts';
import { found, Refusal } from '#shared/errors.ts';
import { recordAudit } from '../audit.ts';
import { issueLink } from '../sign-in/links.ts';
import { ensurePerson, everyone, type Person, requirePerson, setRole } from './people.ts';
import { roleIn } from '../projects.ts';
import { endSignIns } from '../sign-in/sign-ins.ts';

function audit(platform: Platform, caller: PersonCaller, projectId: number | null, action: string): void {
  recordAudit(platform.store, { projectId, kind: 'person', actor: caller.name, action });
}

function notOwner(person: Person): Person {
  if (person.isOwner) throw new Refusal(409, 'This is the owner, who always reaches every project');
  return person;
}

function assign(platform: Platform, caller: PersonCaller, person: Person, role: ProjectRole | null): void {
  const projectId = found(caller.projectId, 'The project');
  setRole(platform, projectId, notOwner(person).id, role);
  const action = role ? `Gave ${person.name} the ${role} role` : `Took ${person.name} out of the project`;
  audit(platform, caller, projectId, action);
}

function withdrawLinks(store: Store, personId: number): void {
  store.run('DELETE FROM links WHERE person_id = ?', personId);
}

/** A new invitation replaces any earlier one. */
function invite(platform: Platform, caller: PersonCaller, person: Person): string {
  withdrawLinks(platform.store, notOwner(person).id);
  audit(platform, caller, null, `Made an invitation link for ${person.email}`);
  platform.events.publish(null, 'people');
  return `/join/${issueLink(platform.store, 'invitation', person.id)}`;
}

export const teamRoutes = [
  handle(listPeople, ({ platform: { store }, caller }) => ({
    people: everyone(store)
      .map(({ id, name, email, isOwner, joinedAt }) => ({
        id,
        name,
        email,
        isOwner: isOwner === 1,
        hasJoined: joinedAt !== null,
        role: roleIn(store, caller.projectId, id),
      }))
      // An admin learns nothing of the people in other projects.
      .filter((person) => caller.isOwner || person.role !== null),
  })),

  handle(invitePerson, ({ platform, caller, body }) =>
    platform.store.write(() => {
      const person = ensurePerson(platform.store, body.email);
      assign(platform, caller, person, body.role);
      return { id: person.id, path: person.joinedAt === null ? invite(platform, caller, person) : null };
    }),
  ),

  handle(renewInvitation, ({ platform, caller, params }) =>
    platform.store.write(() => ({
      path: invite(platform, caller, requirePerson(platform.store, params.id)),
    })),
  ),

  handle(changeRole, ({ platform, caller, params, body }) =>
    platform.store.write(() => {
      if (!caller.isOwner) found(roleIn(platform.store, caller.projectId, params.id), `Person ${params.id}`);
      assign(platform, caller, requirePerson(platform.store, params.id), body.role);
    }),
  ),

  handle(signOutPerson, ({ platform, caller, params }) =>
    platform.store.write(() => {
      const person = notOwner(requirePerson(platform.store, params.id));
      endSignIns(platform, person.id);
      audit(platform, caller, null, `Signed ${person.name} out everywhere`);
    }),
  ),

  handle(removePerson, ({ platform, caller, params }) => {
    const { store } = platform;
    return store.write((tx) => {
      const person = notOwner(requirePerson(store, params.id));
      tx.run(
        'UPDATE people SET removed_at = ?, joined_at = NULL, password_hash = NULL, identity = NULL WHERE id = ?',
        Date.now(),
        person.id,
      );
      tx.run('DELETE FROM members WHERE person_id = ?', person.id);
      withdrawLinks(store, person.id);
      endSignIns(platform, person.id);
      audit(platform, caller, null, `Removed ${person.name} from the workstation`);
    });
  }),
];
