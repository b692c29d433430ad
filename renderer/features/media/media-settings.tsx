import type { ReactNode } from 'react';
import { useAction, useApi, useCan } from '#renderer/app/index.ts';
import { Card, ErrorNote, Section, Switch } from '#renderer/ui/index.ts';
import { getMediaStatus, setWorkOffline } from '#shared/contracts/media/media.ts';
import { AllowedHosts } from './allowed-hosts.tsx';
import { DiskUse } from './disk-use.tsx';
import { Readiness } from './readiness.tsx';

export function MediaSettings(): ReactNode {
  const { data: status, error } = useApi(getMediaStatus);
  const isOwner = useCan('owner');
  const offline = useAction(setWorkOffline);
  if (!status) return <ErrorNote error={error} />;
  return (
    <div className="space-y-8">
      <Readiness status={status} />
      <Section title="Network">
        <Card className="divide-y *:p-4">
          <Switch
            label="Work offline"
            hint={
              status.offlineForced
                ? 'Assay was started with --offline, so this stays on.'
                : 'In every project, make no connection beyond this machine. Stored copies still open.'
            }
            checked={offline.isPending ? !!offline.variables.body?.offline : status.paused === 'offline'}
            disabled={!isOwner || status.offlineForced}
            onChange={(checked) => offline.mutate({ body: { offline: checked } })}
          />
          {isOwner && <AllowedHosts hosts={status.allowedHosts} />}
        </Card>
        <ErrorNote error={offline.error} />
      </Section>
      <DiskUse status={status} canEdit={isOwner} />
    </div>
  );
}
