import type { Reader } from '#platform/store/reader.ts';
import { setting } from '#platform/store/settings.ts';
import type { Tx } from '#platform/store/tx.ts';
import { copyAuditTrail } from './audit.ts';
import { keepRevoked, revocationsIn } from './keys/revoked-keys.ts';
import { findPerson, removeFromWorkstation } from './people/people.ts';
import { sharingSetting } from './sharing/sharing.ts';

// Either database may be of an earlier format, so only what every format has is used here.

/** The addresses of removed people, whose own rows an earlier restore may have taken. */
const removedEmails = setting<string[]>('removed people', []);

/** Going back in time must not reopen sharing, or bring back a sign-in or a link. */
export function closeOldDoors(restored: Tx): void {
  restored.run('DELETE FROM sign_ins');
  restored.run('DELETE FROM links');
  sharingSetting.save(restored, { isOn: false });
}

/** Gives a restored database what must not be undone, from the one that it replaces. */
export function carryAccessForward(restored: Tx, replaced: Reader): void {
  keepRevoked(restored, revocationsIn(replaced));
  keepRemoved(restored, replaced);
  copyAuditTrail(restored, replaced);

  // Browsers keep drafts and unsent labels under these ids, so none is given out a second time.
  for (const table of ['projects', 'people']) {
    const lastId = replaced.value<number>('SELECT seq FROM sqlite_sequence WHERE name = ?', table) ?? 0;
    restored.run('UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?', lastId, table);
  }
}

function keepRemoved(restored: Tx, replaced: Reader): void {
  const removed = replaced.column<string>('SELECT email FROM people WHERE removed_at IS NOT NULL');
  const notInvitedSince = removedEmails
    .read(replaced)
    .filter((email) => !findPerson(replaced, 'email', email));
  const emails = [...new Set([...removed, ...notInvitedSince])];
  for (const email of emails) {
    const person = findPerson(restored, 'email', email);
    if (person && !person.isOwner) removeFromWorkstation(restored, person.id);
  }
  removedEmails.save(restored, emails);
}
