import { CSPProvider } from '@base-ui/react/csp-provider';
import { QueryClientProvider } from '@tanstack/react-query';
import { RouterProvider } from '@tanstack/react-router';
import { createRoot } from 'react-dom/client';
import { APP_ACTIONS } from '#shared/app-actions.ts';
import { getMe } from '#shared/contracts/access/access.ts';
import { Toasts } from '../ui/toast.tsx';
import { queryClient } from './api/cache.ts';
import { ApiError, call, signInRefusals } from './api/client.ts';
import { keepPageSecret } from './api/page-secret.ts';
import { FEATURE_KEYS } from './catalogue.ts';
import { ignoreRepeatedClicks } from './double-clicks.ts';
import { DESTINATIONS } from './frame/destinations.ts';
import { listenForKeys } from './keys/listen.ts';
import { ownKeysQuery } from './keys/own-keys.ts';
import { remappable } from './keys/registry.ts';
import { openLinkedProject } from './linked-project.ts';
import { router } from './router.tsx';
import { meQuery } from './session.ts';

/** An address from the browser's history may hold an old secret, which must not sign anyone out. */
async function putBackIfRefused(replacedSecret: string): Promise<void> {
  await call(getMe, { projectId: null }).catch((error: unknown) => {
    if (error instanceof ApiError && error.status === 401) keepPageSecret(replacedSecret);
  });
}

export async function start(replacedSecret: string | null): Promise<void> {
  if (replacedSecret) await putBackIfRefused(replacedSecret);
  remappable.set([...FEATURE_KEYS, ...DESTINATIONS, ...Object.values(APP_ACTIONS)]);
  listenForKeys();
  ignoreRepeatedClicks();
  signInRefusals.subscribe(() => void queryClient.refetchQueries(meQuery, { cancelRefetch: false }));
  // Loaded before the first render, so that the page appears whole and at once.
  await Promise.all([
    router.load(),
    queryClient.prefetchQuery(ownKeysQuery),
    queryClient.prefetchQuery(meQuery).then(openLinkedProject),
  ]);
  createRoot(document.getElementById('root')!).render(
    <CSPProvider disableStyleElements>
      <QueryClientProvider client={queryClient}>
        <RouterProvider router={router} />
        <Toasts />
      </QueryClientProvider>
    </CSPProvider>,
  );
}
