import { locateLink } from '#shared/contracts/workstation/overview.ts';
import { PROJECT_QUERY } from '#shared/contracts/route.ts';
import { queryClient } from './api/cache.ts';
import { call } from './api/client.ts';
import { currentProjectId, lastProjectId, selectProject } from './api/project.ts';
import { history, parseSearch, setSearch } from './navigation.ts';
import { meQuery } from './session.ts';

async function projectsHoldingLink(): Promise<number[]> {
  const search = parseSearch(history.location.search);
  const [, section, name] = history.location.pathname.split('/').map(decodeURIComponent);
  const query = {
    rubric: section === 'rubrics' ? name : search.rubric,
    case: section === 'cases' ? name : undefined,
    report: section === 'reports' || section === 'comparisons' ? name : undefined,
  };
  if (!Object.values(query).some(Boolean)) return [];
  return (await call(locateLink, { query, projectId: null })).projectIds;
}

/** Opens the project that the address belongs to, unless the open one fits it too. */
export async function openLinkedProject(): Promise<void> {
  const named = parseSearch(history.location.search)[PROJECT_QUERY];
  if (named) {
    selectProject(Number(named) || null);
    setSearch({ [PROJECT_QUERY]: null });
    return;
  }
  const projects = queryClient.getQueryData(meQuery.queryKey)?.projects ?? [];
  const openId = currentProjectId();
  // The page says that its project is gone, though another may have a rubric of the same name.
  const isGone = openId !== null && !projects.some(({ id }) => id === openId);
  if (isGone || projects.length < 2) return;
  // If the address cannot be located, its page says what is wrong.
  const holders = await projectsHoldingLink().catch((): number[] => []);
  const [first] = holders;
  if (first && !holders.includes(openId ?? lastProjectId() ?? 0)) selectProject(first);
}
