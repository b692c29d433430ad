import { diffWordsWithSpace } from 'diff';
import type { ReactNode } from 'react';

/** Long texts that differ throughout are shown whole, since their diff would take too long to find. */
const MOST_EDITS = 400;

/** A text, with the words that it gained marked and those that it lost struck out. */
export function WordDiff({ before, after }: { before: string; after: string }): ReactNode {
  const pieces = diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return pieces.map(({ value, added, removed }, index) => {
    if (added) {
      return (
        <ins key={index} className="rounded-sm bg-accent-soft text-ink no-underline">
          {value}
        </ins>
      );
    }
    if (!removed) return value;
    return (
      <del key={index} className="text-muted not-last:mr-0.5">
        {value}
      </del>
    );
  });
}
