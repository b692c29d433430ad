import { Bug as BugIcon, Check, Repeat, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '#renderer/ui/index.ts';
import { type Bug, placeName } from '#shared/benchmarks/record.ts';
import type { RuledFinding } from '#shared/contracts/benchmarks/benchmarks.ts';

/** Something said about a line, and shown under it. */
export interface Remark {
  path: string;
  line: number;
  content: ReactNode;
}

const OUTCOMES = {
  caught: { tone: 'pass', icon: Check, name: 'Caught bug' },
  valid: { tone: 'pass', icon: Check, name: 'Valid, not catalogued' },
  repeat: { tone: 'neutral', icon: Repeat, name: 'Repeats bug' },
  invalid: { tone: 'fail', icon: X, name: 'Invalid' },
} as const;

function Comment({
  badge,
  about,
  text,
  footnote,
}: {
  badge: ReactNode;
  about: string;
  text: string;
  footnote?: string;
}): ReactNode {
  return (
    <div className="max-w-3xl space-y-1 px-4 py-2.5 wrap-anywhere">
      <div className="flex items-center gap-2 text-xs text-muted">
        {badge}
        {about}
      </div>
      <p dir="auto">{text}</p>
      {footnote && <p className="text-xs text-muted">{footnote}</p>}
    </div>
  );
}

export function bugRemark({ severity, places, description }: Bug, index: number): Remark {
  const badge = (
    <Badge tone="accent" icon={BugIcon}>
      Bug {index + 1}
    </Badge>
  );
  const about = `Catalogued as ${severity} · ${places.map(placeName).join(', ')}`;
  return {
    path: places[0]!.path,
    line: places[0]!.to,
    content: <Comment badge={badge} about={about} text={description} />,
  };
}

export function findingRemark(finding: RuledFinding, draw: number): Remark {
  const { file, line, severity, description, outcome, bug, reason } = finding;
  const { name, ...look } = OUTCOMES[outcome];
  const badge = <Badge {...look}>{bug === null ? name : `${name} ${bug + 1}`}</Badge>;
  const about = `Draw ${draw} · ${severity} · ${file}:${line}`;
  return {
    path: file,
    line,
    content: <Comment badge={badge} about={about} text={description} footnote={reason} />,
  };
}

export function Remarks({ remarks }: { remarks: Remark[] }): ReactNode {
  return (
    <ul className="card divide-y">
      {remarks.map(({ content }, index) => (
        <li key={index}>{content}</li>
      ))}
    </ul>
  );
}
