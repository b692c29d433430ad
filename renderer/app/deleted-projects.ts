import { clearCache } from '#shared/contracts/workstation/maintenance.ts';
import { call } from './api/client.ts';

/** How the keys of browser storage name their project. New ones take the first form. */
const PROJECT_KEYS = [
  /^assay\.[\w-]+\.\d+\.(?<project>\d+)(\.|$)/,
  /^assay\.(reviewed|opened)\.(?<project>\d+)$/,
  /^assay\.rubric-draft (?<project>\d+) /,
];

function projectOf(storage: Storage, key: string): number | undefined {
  if (key.startsWith('assay.outbox.')) {
    return (JSON.parse(storage.getItem(key) ?? '{}') as { projectId?: number }).projectId;
  }
  const match = PROJECT_KEYS.map((form) => form.exec(key)).find(Boolean);
  return match ? Number(match.groups!.project) : undefined;
}

/** Leaves a key for the project, so that its deletion is acted on even if only images were kept. */
export function markOpened(projectId: number): void {
  localStorage.setItem(`assay.opened.${projectId}`, '');
}

/** A page cannot reach the browser's cache, but the server's answer can empty it. */
export async function clearCachedMedia(): Promise<void> {
  await call(clearCache, { projectId: null, keepalive: true });
}

/** Removes the drafts, unsent labels and images that this browser holds for these projects. */
export async function forgetProjects(projectIds: readonly number[]): Promise<void> {
  const removals = [localStorage, sessionStorage].flatMap((storage) =>
    Object.keys(storage)
      .filter((key) => projectIds.includes(projectOf(storage, key) ?? 0))
      .map((key) => () => storage.removeItem(key)),
  );
  if (removals.length === 0) return;
  // The keys go last, so that a failure here is made good at the next visit.
  await clearCachedMedia();
  for (const remove of removals) remove();
}
