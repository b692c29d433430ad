import { queryOptions } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { getMe, type ProjectView } from '#shared/contracts/access/access.ts';
import { type Access, PROJECT_ROLES } from '#shared/contracts/route.ts';
import { queryClient } from './api/cache.ts';
import { type Answer, ApiError, call } from './api/client.ts';
import { selectProject } from './api/project.ts';
import { navigate } from './navigation.ts';

export type Me = Answer<typeof getMe>;

export interface Session {
  me: Me;
  project: ProjectView | undefined;
}

export const SessionContext = createContext<Session | null>(null);

/** Who is signed in, or null for nobody. */
export const meQuery = queryOptions({
  queryKey: ['me'],
  meta: { topics: getMe.topics },
  staleTime: Infinity,
  queryFn: () =>
    call(getMe, { projectId: null }).catch((error: unknown) => {
      if (error instanceof ApiError && error.status === 401) return null;
      throw error;
    }),
});

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('This page needs a signed-in person');
  return session;
}

export function useMe(): Me {
  return useSession().me;
}

/** The open project, on a page that needs a role in one. */
export function useProject(): ProjectView {
  const { project } = useSession();
  if (!project) throw new Error('This page needs a project');
  return project;
}

export function allows({ me, project }: Session, access: Access): boolean {
  if (access === 'anyone' || access === 'person') return true;
  if (access === 'owner') return me.isOwner;
  return project !== undefined && PROJECT_ROLES.indexOf(project.role) >= PROJECT_ROLES.indexOf(access);
}

export function useCan(access: Access): boolean {
  return allows(useSession(), access);
}

/** Opens a project, which may have been created a moment ago, at one of its pages. Null takes any. */
export async function switchProject(id: number | null, to = '/'): Promise<void> {
  await queryClient.refetchQueries(meQuery);
  navigate(to);
  selectProject(id);
}
