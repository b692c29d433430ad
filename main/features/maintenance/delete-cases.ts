import { handle } from '#platform/http/route.ts';
import { markForErasing } from '#platform/store/erasing.ts';
import { deleteCases } from '#shared/contracts/workstation/maintenance.ts';
import { recordAudit } from '#features/access/index.ts';
import { findCase, removeCases } from '#features/cases/index.ts';
import { eraseIfQuick } from './erase.ts';

export const deleteCasesRoute = handle(deleteCases, async ({ platform, caller, body }) => {
  const { store } = platform;
  const { projectId } = caller;
  const present: string[] = [];
  // Nothing is written, but from a cold disk the lookups need slicing too.
  await store.writeEach([...new Set(body.externalIds)], (_tx, externalId) => {
    if (findCase(store, projectId, externalId)) present.push(externalId);
  });
  if (present.length === 0) return { deleted: 0 };

  // Recorded first, so that a crash partway cannot leave a deletion out of the trail.
  await store.write((tx) => {
    const action = `Deleted ${present.length === 1 ? 'a case' : `${present.length} cases`}`;
    recordAudit(tx, { projectId, kind: 'deletion', actor: caller.name, action });
  });
  await store.writeEach(present, (tx, externalId) => {
    const record = findCase(store, projectId, externalId);
    if (record) removeCases(platform, [record]);
    markForErasing(tx);
  });
  for (const topic of ['labels', 'reports']) platform.events.publish(projectId, topic);
  await eraseIfQuick(platform);
  return { deleted: present.length };
});
