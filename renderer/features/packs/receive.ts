import { call, createValue, switchProject } from '#renderer/app/index.ts';
import { toast } from '#renderer/ui/index.ts';
import { mergePack, openPack, type PackOutcome } from '#shared/contracts/transfer/packs.ts';

export const isReceiving = createValue(false);
export const lastOutcome = createValue<PackOutcome | null>(null);

/** Opens a pack of cases, or merges one of labels, and shows the result. Only the owner can do the first. */
export async function receivePack(file: File, isOwner: boolean): Promise<void> {
  const slow = setTimeout(() => toast(`Opening ${file.name}…`), 700);
  isReceiving.set(true);
  try {
    const outcome = await (isOwner ? call(openPack, { body: file }) : call(mergePack, { body: file }));
    lastOutcome.set(outcome);
    await switchProject(outcome.projectId, '/packs');
  } finally {
    clearTimeout(slow);
    isReceiving.set(false);
  }
}
