import { locateLink } from '#shared/contracts/workstation/overview.ts';
import { PROJECT_QUERY } from '#shared/contracts/route.ts';
import { queryClient } from './api/cache.ts';
import { call } from './api/client.ts';
import { currentProjectId, selectProject } from './api/project.ts';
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
  if ((queryClient.getQueryData(meQuery.queryKey)?.projects.length ?? 0) < 2) return;
  // If the address cannot be located, its page says what is wrong.
  const holders = await projectsHoldingLink().catch((): number[] => []);
  const [first] = holders;
  if (first && !holders.includes(currentProjectId() ?? 0)) selectProject(first);
}
