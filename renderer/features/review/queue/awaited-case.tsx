import { CloudOff, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState } from '#renderer/ui/index.ts';

interface Props {
  externalId: string;
  /** The server will not send it again. */
  isLost: boolean;
  isAway: boolean;
}

/** Stands for a case that this browser cannot show. Until it can, the case takes no label. */
export function AwaitedCase({ externalId, isLost, isAway }: Props): ReactNode {
  const name = <span className="font-mono text-xs wrap-anywhere text-ink">{externalId}</span>;
  return (
    <div className="flex min-w-0 flex-1 flex-col">
      {isAway && (
        <EmptyState icon={CloudOff} title="Waiting for Assay">
          This browser does not hold all of {name}, which will show as soon as Assay is back. Your labels are
          kept meanwhile.
        </EmptyState>
      )}
      {!isAway && isLost && (
        <EmptyState icon={SearchX} title="No longer in this queue">
          {name} was labelled, changed or deleted elsewhere. Skip it to go on.
        </EmptyState>
      )}
    </div>
  );
}
