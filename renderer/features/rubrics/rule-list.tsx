import { SquareFunction } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '#renderer/ui/index.ts';
import { describeBinding } from '#shared/checks/describe.ts';
import type { RuleBinding } from '#shared/checks/schema.ts';
import type { VersionView } from '#shared/contracts/rubrics/rubrics.ts';
import { traceRules } from '#shared/rules/trace.ts';

interface RowProps {
  number: number;
  text: string;
  check: RuleBinding | undefined;
  children?: ReactNode;
}

export function RuleRow({ number, text, check, children }: RowProps): ReactNode {
  return (
    <li className="flex items-baseline gap-3 py-1.5">
      <span className="w-5 shrink-0 text-right text-faint">{number}</span>
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p dir="auto">{text}</p>
        {check && (
          <p className="flex gap-1.5 text-xs leading-5 text-muted">
            <SquareFunction role="img" aria-label="Check" className="mt-0.75 size-3.5" />
            {describeBinding(check)}
          </p>
        )}
      </div>
      {children}
    </li>
  );
}

/** A version's rules, marked with what changed since the one before. */
export function RuleList({
  version,
  before,
}: {
  version: VersionView;
  before: VersionView | undefined;
}): ReactNode {
  const earlier = before?.rules.map((text) => ({ text })) ?? [];
  const origins = traceRules(earlier, version.rules);
  const dropped = earlier.filter((rule) => !origins.includes(rule));

  return (
    <div className="space-y-1 p-4">
      <h3 className="text-xs font-medium text-faint">Rules</h3>
      {version.rules.length === 0 && (
        <p className="text-muted">None yet. The reason for a fail can become one.</p>
      )}
      <ol aria-label="Rules">
        {version.rules.map((text, index) => (
          <RuleRow
            key={index}
            number={index + 1}
            text={text}
            check={version.checks.find(({ rule }) => rule === text)}
          >
            {before && origins[index]?.text !== text && (
              <Badge title={origins[index]?.text}>{origins[index] ? 'Reworded' : 'New'}</Badge>
            )}
          </RuleRow>
        ))}
      </ol>
      {dropped.length > 0 && (
        <>
          <h3 className="pt-3 text-xs font-medium text-faint">Dropped since version {before?.version}</h3>
          {dropped.map(({ text }, index) => (
            <del key={index} dir="auto" className="block pl-8 wrap-anywhere text-muted">
              {text}
            </del>
          ))}
        </>
      )}
    </div>
  );
}
