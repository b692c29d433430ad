import type { Platform } from '#platform/platform.ts';
import type { PackOutcome } from '#shared/contracts/transfer/packs.ts';
import { PROJECT_QUERY } from '#shared/contracts/route.ts';
import { Refusal } from '#shared/errors.ts';
import { describeMerge } from '#shared/transfer-summary.ts';
import { notify } from '#features/notifications/index.ts';
import { discard, stagingFolder } from '../import/staging.ts';
import { readPack } from './format.ts';
import { mergeLabels } from './merge.ts';
import { openCases } from './open.ts';
import { packByUid } from './records.ts';

export interface Receiver {
  name: string;
  /** Set for someone who may only merge, and only into this project. */
  onlyInto?: number;
}

/** Opens a pack of cases, or merges a returned one of labels. */
export async function receivePack(
  platform: Platform,
  file: string,
  { name, onlyInto }: Receiver,
): Promise<PackOutcome> {
  const folder = stagingFolder(platform);
  const outcome = (
    projectId: number,
    rubric: string,
    result: Pick<PackOutcome, 'merged' | 'proposed'>,
  ): PackOutcome => ({
    projectId,
    rubric,
    ...result,
    link: `/packs?${PROJECT_QUERY}=${projectId}`,
  });
  try {
    const manifest = await readPack(file, folder);
    if (manifest.holds === 'cases') {
      if (onlyInto === undefined)
        return outcome(await openCases(platform, manifest, folder, name), manifest.rubric, {
          merged: null,
          proposed: [],
        });
      throw new Refusal(
        400,
        "This pack holds cases to review, not returned labels. Only the workstation's owner can open it.",
      );
    }
    const pack = packByUid(platform.store, manifest.pack);
    if (!pack || pack.projectId !== (onlyInto ?? pack.projectId)) {
      throw new Refusal(
        404,
        'These labels answer a pack that was not made here. Merge them where it was made.',
      );
    }
    const { merged, proposed } = await mergeLabels(platform.store, pack, manifest, folder);
    const notice = {
      projectId: pack.projectId,
      title: `Labels came back for ${pack.name}`,
      detail: describeMerge(merged),
      link: '/packs',
    };
    if (merged.added + merged.withdrawn + merged.proposals > 0)
      await platform.store.write((tx) => notify(tx, notice));
    return outcome(pack.projectId, pack.rubric, { merged, proposed });
  } finally {
    await discard(folder);
  }
}
