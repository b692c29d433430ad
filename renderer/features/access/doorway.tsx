import type { ReactNode } from 'react';
import { useApi } from '#renderer/app/index.ts';
import { ButtonLink } from '#renderer/ui/index.ts';
import logo from '#renderer/ui/logo.svg';
import { getSignInMethods, startOpenId } from '#shared/contracts/access/sharing.ts';

/** The page around a form for someone who is not signed in. */
export function Doorway({
  title,
  lead,
  children,
}: {
  title: string;
  lead?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="m-auto w-full max-w-88 space-y-5 px-4 py-10">
      <div className="flex flex-col items-center text-center">
        <img src={logo} alt="" className="mb-4 size-9" />
        <h1 className="text-lg font-semibold">{title}</h1>
        {lead && <p className="mt-1 text-balance wrap-anywhere text-muted">{lead}</p>}
      </div>
      {children}
    </div>
  );
}

/** Draws nothing unless the owner has set up a provider. */
export function ProviderButton(): ReactNode {
  const name = useApi(getSignInMethods, { projectId: null }).data?.providerName;
  if (!name) return null;
  return (
    <ButtonLink href={startOpenId.path} className="w-full">
      Sign in with {name}
    </ButtonLink>
  );
}
