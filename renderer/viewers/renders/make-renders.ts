import { call, createValue, currentProjectId, useValue } from '#renderer/app/index.ts';
import type { CaseContent } from '#shared/contracts/cases/cases.ts';
import { saveRenders, uploadMedia } from '#shared/contracts/media/media.ts';
import { countImages } from '#shared/domain/part-kinds.ts';
import { LIMITS } from '#shared/limits.ts';
import { framesOf, isSpatial, type Item, loadItems } from '../items.ts';
import { spatialViewers } from '../lazy.ts';
import { clipFrames } from './clip-frames.ts';

type Renders = CaseContent['renders'];

/** The renders saved from this page, by revision. The queue's own copy of a case does not learn of them. */
const saved = createValue<ReadonlyMap<number, Renders>>(new Map());

export function useRenders({ revisionId, renders }: CaseContent): Renders {
  return useValue(saved).get(revisionId) ?? renders;
}

function roomIn(content: CaseContent): number {
  return LIMITS.images - countImages(content.parts);
}

/** The parts of which the judge sees nothing, as far as there is room for a picture of each. */
export function unseenIn(content: CaseContent, items: readonly Item[]): Item[] {
  return items
    .filter((item) => isSpatial(item.kind) || (item.kind === 'video' && framesOf(item).length === 0))
    .slice(0, roomIn(content));
}

export async function setRenders(
  revisionId: number,
  renders: Renders,
  projectId = currentProjectId(),
): Promise<void> {
  await call(saveRenders, { projectId, params: { id: revisionId }, body: { renders } });
  saved.set(new Map(saved.get()).set(revisionId, renders));
}

/** Replaces a case's renders, all or nothing. False if it has nothing to render. */
export async function makeRenders(content: CaseContent): Promise<boolean> {
  const projectId = currentProjectId();
  const unseen = unseenIn(content, await loadItems(content));
  if (unseen.length === 0) return false;
  const renders: Renders = [];
  for (const item of unseen) {
    for (const { name, image } of await picturesOf(item, Math.floor(roomIn(content) / unseen.length))) {
      const role = `${item.part.role.slice(0, LIMITS.roleLength - name.length - 1)}-${name}`;
      const query = { name: `${role}.${image.type.replace('image/', '')}` };
      const { url } = await call(uploadMedia, { projectId, query, body: image });
      renders.push({ type: 'image', role, url });
    }
  }
  await setRenders(content.revisionId, renders, projectId);
  return true;
}

async function picturesOf(
  { kind, facts, file, error }: Item,
  count: number,
): Promise<{ name: string; image: Blob }[]> {
  if (!facts || error) throw new Error(error);
  return isSpatial(kind)
    ? (await spatialViewers[kind].load()).render(file!, count)
    : clipFrames(facts, count);
}
