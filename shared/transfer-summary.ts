import type { MergeCounts } from './contracts/transfer/packs.ts';
import type { ImportCounts, Problem, UndoCounts } from './contracts/transfer/transfer.ts';
import { counted } from './statistics/format.ts';

const list = (items: (string | false)[]): string =>
  new Intl.ListFormat('en-GB').format(items.filter((item) => item !== false));

export function describeImport(counts: ImportCounts): string {
  const { cases, revisions = 0, labels, verdicts, repeated, refused } = counts;
  const added = list([
    counted(cases, 'case'),
    revisions > 0 && counted(revisions, 'revision'),
    labels > 0 && counted(labels, 'label'),
    verdicts > 0 && counted(verdicts, 'verdict'),
  ]);
  const repeats = repeated > 0 ? ` ${counted(repeated, 'row')} had nothing new.` : '';
  return `Added ${added}.${repeats}${refused > 0 ? ` Refused ${counted(refused, 'row')}.` : ''}`;
}

export function describeUndo({ removed, withdrawn, kept }: UndoCounts): string {
  const labels = withdrawn > 0 ? ` and took back ${counted(withdrawn, 'imported label')}` : '';
  const stayed =
    kept > 0 ? ` Kept ${counted(kept, 'case')} that had been labelled, judged or changed since.` : '';
  return `Removed ${counted(removed, 'case')}${labels}.${stayed}`;
}

export const describeProblem = ({ line, message }: Problem): string =>
  line === null ? message : `line ${line}: ${message}`;

export function describeMerge(counts: MergeCounts): string {
  const details: [count: number, before: string, noun: string, after: string][] = [
    [counts.repeated, 'Skipped', 'label', 'merged before'],
    [counts.withdrawn, 'Withdrew', 'label', 'that the reviewer undid'],
    [counts.outdated, 'Put', 'label', 'on content that has changed since'],
    [counts.unmatched, 'Left out', 'label', 'with no matching case in the pack'],
    [counts.disputed, 'Sent', 'case', 'to adjudication'],
    [counts.proposals, 'Proposed', 'rule', 'for the rubric'],
  ];
  const sentences = details
    .filter(([count]) => count > 0)
    .map(([count, before, noun, after]) => `${before} ${counted(count, noun)} ${after}.`);
  return [`Merged ${counted(counts.added, 'label')}.`, ...sentences].join(' ');
}
