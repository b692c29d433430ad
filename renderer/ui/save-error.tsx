import type { ReactNode } from 'react';
import { type Difference, differencesOf } from '#shared/differences.ts';
import { messageOf } from '#shared/errors.ts';
import type { Conflict } from '../app/api/use-save.ts';
import { ConflictNote } from './conflict-note.tsx';
import { ErrorNote } from './error-note.tsx';

export interface SaveErrorProps<Saved> {
  request: { error: unknown; conflict?: Conflict<Saved> };
  /** Brings their changes into the draft, usually with `mergeEdits`. */
  onMerge?: (base: Saved, theirs: Saved) => void;
  /** What they changed, for fields that do not read well as they are stored. */
  describe?: (base: Saved, theirs: Saved) => Difference[];
}

/** Why a save failed. If someone else saved first, it shows what they changed and asks what to do. */
export function SaveError<Saved>({
  request: { error, conflict },
  onMerge,
  describe = differencesOf,
}: SaveErrorProps<Saved>): ReactNode {
  if (!conflict) return <ErrorNote error={error} />;
  const { base, theirs, accept } = conflict;

  function merge(): void {
    onMerge?.(base, theirs);
    accept();
  }

  return (
    <ConflictNote differences={describe(base, theirs)} onMerge={onMerge && merge} onKeep={accept}>
      {messageOf(error)} Your draft is kept.
    </ConflictNote>
  );
}
