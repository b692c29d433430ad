import { Compass, Lock, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Access } from '#shared/contracts/route.ts';
import { inPlainWords } from '#shared/plain-words.ts';
import { Button, ButtonLink } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';

const toOverview = <ButtonLink to="/">Go to Overview</ButtonLink>;

export function PageNotFound(): ReactNode {
  return (
    <EmptyState isPage icon={Compass} title="There is no page here" action={toOverview}>
      Check the address, or start again from the overview.
    </EmptyState>
  );
}

export function PageForbidden({ access }: { access: Access }): ReactNode {
  return (
    <EmptyState isPage icon={Lock} title="This page is not open to you" action={toOverview}>
      {access === 'owner'
        ? 'Only the owner of this workstation can open it.'
        : `It needs the ${access} role in this project. An admin can change your role.`}
    </EmptyState>
  );
}

export function PageCrashed({ error }: { error: unknown }): ReactNode {
  const reload = <Button onClick={() => location.reload()}>Reload</Button>;
  return (
    <EmptyState isPage icon={TriangleAlert} title="This page could not be shown" action={reload}>
      {inPlainWords(error)}
    </EmptyState>
  );
}
