import { Check, CircleHelp, Minus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge, ErrorNote, Note } from '#renderer/ui/index.ts';
import type { EndpointTest } from '#shared/contracts/models/models.ts';

function Ability({ name, works }: EndpointTest['abilities'][number]): ReactNode {
  if (works === null)
    return (
      <Badge tone="warn" icon={CircleHelp}>
        {name}: unknown
      </Badge>
    );
  if (works)
    return (
      <Badge tone="pass" icon={Check}>
        {name}
      </Badge>
    );
  return <Badge icon={Minus}>{name}: no</Badge>;
}

export function TestResult({ result, name }: { result?: EndpointTest; name?: string }): ReactNode {
  if (!result?.ok) return <ErrorNote error={result?.message} />;
  return (
    <Note role="status">
      <div className="flex flex-wrap items-center gap-2">
        <span className="mr-auto">{name ? `${name}: ${result.message}` : result.message}</span>
        <div className="flex gap-2">
          {result.abilities.map(({ name: ability, works }) => (
            <Ability key={ability} name={ability} works={works} />
          ))}
        </div>
      </div>
    </Note>
  );
}
