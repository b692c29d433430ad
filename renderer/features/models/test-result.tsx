import { Check, Minus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge, ErrorNote, Note } from '#renderer/ui/index.ts';
import type { EndpointTest } from '#shared/contracts/models/models.ts';

export function TestResult({ result, name }: { result?: EndpointTest; name?: string }): ReactNode {
  if (!result?.ok) return <ErrorNote error={result?.message} />;
  return (
    <Note role="status">
      <div className="flex flex-wrap items-center gap-2">
        <span className="mr-auto">{name ? `${name}: ${result.message}` : result.message}</span>
        {result.abilities.map(({ name: ability, works }) => (
          <Badge key={ability} tone={works ? 'pass' : 'neutral'} icon={works ? Check : Minus}>
            {works ? ability : `${ability}: no`}
          </Badge>
        ))}
      </div>
    </Note>
  );
}
