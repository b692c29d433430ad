import { CloudOff, HardDrive } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useApi, useSession } from '#renderer/app/index.ts';
import { Badge } from '#renderer/ui/index.ts';
import { getMediaPause } from '#shared/contracts/media/media.ts';

/** Says in the top bar why nothing is being fetched. */
export function FetchIndicator(): ReactNode {
  const hasProject = useSession().project !== undefined;
  const paused = useApi(getMediaPause, {}, { enabled: hasProject }).data?.paused;
  if (!paused) return null;
  return (
    <Link to="/settings/media" className="flex rounded">
      {paused === 'offline' ? (
        <Badge icon={CloudOff}>Working offline</Badge>
      ) : (
        <Badge icon={HardDrive} tone="warn">
          Media quota reached
        </Badge>
      )}
    </Link>
  );
}
