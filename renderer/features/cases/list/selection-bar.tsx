import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount, IconButton } from '#renderer/ui/index.ts';
import { AddRenders } from '#renderer/viewers/index.ts';
import { DeleteCases } from '../../maintenance/index.ts';
import { CASE_KEYS } from '../keys.ts';
import type { CaseList } from './use-case-list.ts';
import type { Selection } from './use-selection.ts';

/** Floats above the list, so that selecting a case moves no row. */
export function SelectionBar({ selection, list }: { selection: Selection; list: CaseList }): ReactNode {
  const externalIds = selection.cases.map(({ externalId }) => externalId);

  function afterDeleting(deleted: readonly string[]): void {
    selection.clear();
    void list.drop(deleted);
  }

  return (
    <div className="floating absolute bottom-24 z-10 flex items-center gap-2 self-center py-1.5 pr-1.5 pl-3">
      <span className="pr-2 font-medium">{formatCount(externalIds.length)} selected</span>
      <AddRenders cases={selection.cases} />
      <DeleteCases externalIds={externalIds} onDeleted={afterDeleting} />
      <IconButton icon={X} label="Deselect" action={CASE_KEYS.clear.id} onClick={() => selection.clear()} />
    </div>
  );
}
