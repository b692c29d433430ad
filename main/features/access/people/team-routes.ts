import { handle, type PersonCaller } from '#platform/http/route.ts';
import type { Tx } from '#platform/store/tx.ts';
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
import { roleIn } from '../projects.ts';
import { issueLink, withdrawLinks } from '../sign-in/links.ts';
import { endSignIns } from '../sign-in/sign-ins.ts';
import {
  ensurePerson,
  everyone,
  type Person,
  removeFromWorkstation,
  requirePerson,
  setRole,
} from './people.ts';

function audit(tx: Tx, caller: PersonCaller, projectId: number | null, action: string): void {
  recordAudit(tx, { projectId, kind: 'person', actor: caller.name, action });
}

function notOwner(person: Person): Person {
  if (person.isOwner) throw new Refusal(409, 'This is the owner, who always reaches every project');
  return person;
}

function assign(tx: Tx, caller: PersonCaller, person: Person, role: ProjectRole | null): void {
  const projectId = found(caller.projectId, 'The project');
  setRole(tx, projectId, person.id, role);
  const action = role ? `Gave ${person.name} the ${role} role` : `Took ${person.name} out of the project`;
  audit(tx, caller, projectId, action);
}

function invitationPath(tx: Tx, caller: PersonCaller, person: Person): string {
  audit(tx, caller, null, `Made an invitation link for ${person.email}`);
  tx.publish(null, 'people');
  return `/join/${issueLink(tx, 'invitation', person.id)}`;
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
    platform.store.write((tx) => {
      const person = notOwner(ensurePerson(tx, body.email));
      const heldRole = roleIn(tx, found(caller.projectId, 'The project'), person.id);
      if (!heldRole) assign(tx, caller, person, body.role);
      const path = person.joinedAt === null ? invitationPath(tx, caller, person) : null;
      return { id: person.id, path, role: heldRole ?? body.role };
    }),
  ),

  handle(renewInvitation, ({ platform, caller, params }) =>
    platform.store.write((tx) => {
      const person = notOwner(requirePerson(tx, params.id));
      withdrawLinks(tx, person.id);
      return { path: invitationPath(tx, caller, person) };
    }),
  ),

  handle(changeRole, ({ platform, caller, params, body }) =>
    platform.store.write((tx) => {
      if (!caller.isOwner) found(roleIn(tx, caller.projectId, params.id), `Person ${params.id}`);
      assign(tx, caller, notOwner(requirePerson(tx, params.id)), body.role);
    }),
  ),

  handle(signOutPerson, ({ platform, caller, params }) =>
    platform.store.write((tx) => {
      const person = notOwner(requirePerson(tx, params.id));
      endSignIns(tx, person.id);
      audit(tx, caller, null, `Signed ${person.name} out everywhere`);
    }),
  ),

  handle(removePerson, ({ platform, caller, params }) =>
    platform.store.write((tx) => {
      const person = notOwner(requirePerson(tx, params.id));
      removeFromWorkstation(tx, person.id);
      withdrawLinks(tx, person.id);
      endSignIns(tx, person.id);
      audit(tx, caller, null, `Removed ${person.name} from the workstation`);
    }),
  ),
];
