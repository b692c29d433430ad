import pLimit from 'p-limit';
import { call, createValue } from '#renderer/app/index.ts';
import { discardUpload, uploadImportFile } from '#shared/contracts/transfer/transfer.ts';
import { type ChosenFile, nameOf } from './chosen-files.ts';

/** A browser allows six connections, and the page needs some for itself. */
const UPLOADS_AT_ONCE = 4;

/** Files on their way to an import. It outlives the page, so a reviewer can look elsewhere meanwhile. */
export interface Draft {
  upload: string;
  projectId: number;
  name: string;
  /** The rubric in view when the files were chosen. */
  rubric: string | null;
  bytes: number;
  bytesSent: number;
  isSent: boolean;
  error?: unknown;
  abort: AbortController;
}

export const draft = createValue<Draft | null>(null);

export function discardDraft(): void {
  const current = draft.get();
  if (!current) return;
  draft.set(null);
  current.abort.abort();
  // The server sweeps up whatever this fails to remove.
  call(discardUpload, { params: { upload: current.upload }, projectId: current.projectId }).catch(() => {});
}

export async function startDraft(
  files: readonly ChosenFile[],
  projectId: number,
  rubric: string | null,
): Promise<void> {
  discardDraft();
  const upload = crypto.randomUUID();
  const abort = new AbortController();
  const bytes = files.reduce((sum, { file }) => sum + file.size, 0);
  draft.set({ upload, projectId, name: nameOf(files), rubric, bytes, bytesSent: 0, isSent: false, abort });
  const update = (change: Partial<Draft>): void => {
    const current = draft.get();
    if (current?.upload === upload) draft.set({ ...current, ...change });
  };
  let bytesSent = 0;
  try {
    await pLimit(UPLOADS_AT_ONCE).map(files, async ({ path, file }) => {
      await call(uploadImportFile, {
        params: { upload },
        query: { path },
        body: file,
        projectId,
        signal: abort.signal,
      });
      update({ bytesSent: (bytesSent += file.size) });
    });
    update({ isSent: true });
  } catch (error) {
    abort.abort();
    update({ error });
  }
}
