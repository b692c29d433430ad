import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Verdict } from '#shared/contracts/values.ts';
import { Badge } from './badge.tsx';

/** `children` follows the word, for a version or a count. */
export function VerdictBadge({
  verdict,
  children,
}: {
  verdict: Verdict | null | undefined;
  children?: ReactNode;
}): ReactNode {
  if (!verdict) {
    return (
      <span role="img" aria-label="None" className="px-1.5 text-faint">
        –
      </span>
    );
  }
  return (
    <Badge tone={verdict} icon={verdict === 'pass' ? Check : X}>
      {verdict === 'pass' ? 'Pass' : 'Fail'}
      {children && <span className="font-normal">{children}</span>}
    </Badge>
  );
}
