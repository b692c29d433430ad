import type { ReactNode } from 'react';
import { type Difference, differencesOf } from '#shared/differences.ts';
import { messageOf } from '#shared/errors.ts';
import type { Conflict } from '../app/api/use-save.ts';
import { Button } from './button.tsx';
import { ErrorNote } from './error-note.tsx';
import { formatCount } from './format.ts';
import { Note } from './note.tsx';
import { WordDiff } from './word-diff.tsx';

const MOST_SHOWN = 50;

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
  const differences = describe(base, theirs);

  function merge(): void {
    onMerge?.(base, theirs);
    accept();
  }

  return (
    <Note tone="warn" role="alert">
      <p>{messageOf(error)} Your draft is kept.</p>
      <section
        aria-label="Their changes"
        tabIndex={0}
        className="card my-2 max-h-48 divide-y overflow-auto text-ink"
      >
        {differences.slice(0, MOST_SHOWN).map((difference, index) => (
          <div key={index} className="grid grid-cols-[8rem_1fr] gap-3 px-3 py-1.5">
            <span className="text-muted">{difference.name}</span>
            <p dir="auto" className="whitespace-pre-wrap">
              <WordDiff {...difference} />
            </p>
          </div>
        ))}
        {differences.length > MOST_SHOWN && (
          <p className="px-3 py-1.5 text-muted">
            And {formatCount(differences.length - MOST_SHOWN, 'more change')}
          </p>
        )}
      </section>
      <div className="flex flex-wrap gap-2 text-ink">
        {onMerge && (
          <Button size="sm" onClick={merge}>
            Add their changes to my draft
          </Button>
        )}
        <Button size="sm" onClick={accept}>
          Keep only my draft
        </Button>
      </div>
    </Note>
  );
}
