import type { ReactNode } from 'react';
import type { Difference } from '#shared/differences.ts';
import { Button } from './button.tsx';
import { formatCount } from './format.ts';
import { Note } from './note.tsx';
import { WordDiff } from './word-diff.tsx';

const MOST_SHOWN = 50;

interface Props {
  differences: Difference[];
  onMerge?: () => void;
  onKeep: () => void;
  /** What happened. */
  children: ReactNode;
}

/** Shows what someone else saved while a draft was open, and asks what to do with it. */
export function ConflictNote({ differences, onMerge, onKeep, children }: Props): ReactNode {
  const hidden = differences.length - MOST_SHOWN;
  return (
    <Note tone="warn" role="alert">
      <p>{children}</p>
      <section
        aria-label="Their changes"
        tabIndex={0}
        className="card mt-2 max-h-48 divide-y overflow-auto text-ink empty:hidden"
      >
        {differences.slice(0, MOST_SHOWN).map(({ name, before, after }, index) => (
          <div key={index} className="grid grid-cols-[7rem_1fr] gap-3 px-3 py-1.5">
            <span className="text-muted">{name}</span>
            <p dir="auto" className="whitespace-pre-wrap">
              <WordDiff before={before} after={after} />
            </p>
          </div>
        ))}
        {hidden > 0 && <p className="px-3 py-1.5 text-muted">And {formatCount(hidden, 'more change')}</p>}
      </section>
      <div className="mt-2 flex flex-wrap items-center gap-2 text-ink">
        {onMerge && (
          <Button size="sm" onClick={onMerge}>
            Add their changes to my draft
          </Button>
        )}
        <Button size="sm" onClick={onKeep}>
          Keep only my draft
        </Button>
        {onMerge && <span className="text-xs text-muted">A field that you both changed stays yours.</span>}
      </div>
    </Note>
  );
}
