import { Check, CircleAlert, Dot, SkipForward, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { placeOf, type Sitting, stepOn } from './sitting.ts';

const ROWS_BEHIND = 6;
const ROWS = 20;

const MARKS = {
  pass: (
    <Check role="img" aria-label="Passed" aria-hidden={false} className="size-3.5 stroke-[2.25] text-pass" />
  ),
  fail: <X role="img" aria-label="Failed" aria-hidden={false} className="size-3.5 stroke-[2.25] text-fail" />,
  skipped: (
    <SkipForward role="img" aria-label="Skipped" aria-hidden={false} className="size-3.5 p-px text-faint" />
  ),
  refused: (
    <CircleAlert role="img" aria-label="Not saved" aria-hidden={false} className="size-3.5 text-warn" />
  ),
  open: <Dot className="size-3.5 text-faint" />,
};

/** The cases around the one on screen. Rows stay where they are, and the cases pass through them. */
export function Trail({ sitting, onShow }: { sitting: Sitting; onShow: (id: number) => void }): ReactNode {
  const first = Math.max(0, placeOf(sitting) - ROWS_BEHIND);
  function markOf(id: number): keyof typeof MARKS {
    const step = stepOn(sitting, id);
    if (step) return step.refusal ? 'refused' : step.label.verdict;
    return sitting.skipped.includes(id) ? 'skipped' : 'open';
  }
  return (
    <ol className="min-h-0 flex-1 overflow-hidden px-2">
      {sitting.cases.slice(first, first + ROWS).map(({ externalId, revisionId }, row) => (
        <li key={row}>
          <button
            type="button"
            tabIndex={-1}
            aria-current={revisionId === sitting.onScreen}
            className="flex h-7 w-full items-center gap-1.5 rounded-md px-1.5 font-mono text-xs text-muted outline-none hover:bg-hover aria-[current=true]:bg-accent-soft aria-[current=true]:text-ink"
            onClick={() => onShow(revisionId)}
          >
            {MARKS[markOf(revisionId)]}
            <span className="truncate">{externalId}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}
