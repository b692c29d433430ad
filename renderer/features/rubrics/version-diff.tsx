import type { ReactNode } from 'react';
import { Badge, Card, WordDiff } from '#renderer/ui/index.ts';
import { changesBetween, type VersionContent } from '#shared/rules/changes.ts';

export function VersionDiff({ before, after }: { before: VersionContent; after: VersionContent }): ReactNode {
  const changes = changesBetween(before, after);
  if (changes.length === 0) {
    return (
      <Card className="px-4 py-2.5 text-muted">The instructions, rules, checks and model are the same.</Card>
    );
  }
  return (
    <ul aria-label="Changes" className="card divide-y">
      {changes.map((change, index) => (
        <li
          key={index}
          className="grid grid-cols-[5.5rem_7rem_1fr] items-baseline justify-items-start gap-2 px-4 py-2.5"
        >
          <span className="text-muted">{change.name}</span>
          <Badge tone={change.kind === 'New' ? 'accent' : 'neutral'}>{change.kind}</Badge>
          <p dir="auto" className="wrap-anywhere whitespace-pre-wrap">
            <WordDiff before={change.before} after={change.after} />
          </p>
        </li>
      ))}
    </ul>
  );
}
