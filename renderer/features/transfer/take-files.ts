import { call, navigate, switchProject, useCan, useSession } from '#renderer/app/index.ts';
import { toastError } from '#renderer/ui/index.ts';
import { createProject } from '#shared/contracts/access/access.ts';
import { PACK_EXTENSION } from '#shared/contracts/transfer/packs.ts';
import { receivePack } from '../packs/receive.ts';
import { type ChosenFile, nameOf } from './chosen-files.ts';
import { startDraft } from './draft.ts';

/** The function that acts on dropped or chosen files, or null for someone who may not import. */
export function useTakeFiles(): ((files: ChosenFile[]) => void) | null {
  const { me, project } = useSession();
  const canImport = useCan('admin') || me.isOwner;

  async function take(files: ChosenFile[]): Promise<void> {
    if (files.length === 0) throw new Error('There are no files in that.');
    if (files.every(({ path }) => path.toLowerCase().endsWith(`.${PACK_EXTENSION}`))) {
      for (const { file } of files) await receivePack(file, me.isOwner);
      return;
    }
    const rubric = new URLSearchParams(location.search).get('rubric');
    const { id } =
      project ?? (await call(createProject, { body: { name: nameOf(files).replace(/(?<=.)\.\w+$/, '') } }));
    void startDraft(files, id, rubric);
    if (project) navigate('/import');
    else await switchProject(id, '/import');
  }
  return canImport ? (files) => void take(files).catch(toastError) : null;
}
