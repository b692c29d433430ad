import { useQuery } from '@tanstack/react-query';
import { Outlet } from '@tanstack/react-router';
import { type ReactNode, useEffect, useMemo } from 'react';
import { followChanges } from '../api/live.ts';
import { lastProjectId, openProject, selectProject } from '../api/project.ts';
import { useCurrentPage } from '../current-page.ts';
import { forgetProjects, markOpened } from '../deleted-projects.ts';
import { ownKeysQuery } from '../keys/own-keys.ts';
import { history, href, navigate } from '../navigation.ts';
import { type Me, meQuery, SessionContext } from '../session.ts';
import { useValue } from '../value.ts';
import { Frame } from './frame.tsx';
import { Loaded } from './loaded.tsx';
import { PageCrashed } from './page-problems.tsx';
import { ProjectGone } from './project-gone.tsx';

const SIGN_IN = '/sign-in';

const loadHelp = () => import('./public-help.tsx').then((module) => module.PublicHelp);

/** Lets a page through once it is known who is signed in, and which project is open. */
export function Gate(): ReactNode {
  const page = useCurrentPage();
  const { data: me, error } = useQuery(meQuery);
  const isPublic = page.access === 'anyone';

  useEffect(() => {
    document.title = `${page.title} · Assay`;
  }, [page]);

  useEffect(() => {
    const { pathname, href: next } = history.location;
    if (me === null && !isPublic && pathname !== SIGN_IN)
      navigate(href(SIGN_IN, {}, { next: next === '/' ? null : next }), { replace: true });
  }, [me, isPublic]);

  if (me && !isPublic) return <SignedIn known={me} />;
  return (
    <main className="flex min-h-0 flex-1 flex-col overflow-auto">
      {isPublic ? <Outlet /> : error && <PageCrashed error={error} />}
      {isPublic && <Loaded load={loadHelp} />}
    </main>
  );
}

function SignedIn({ known }: { known: Me }): ReactNode {
  // Read afresh: a new project is chosen before the gate has heard of it.
  const me = useQuery(meQuery).data ?? known;
  const chosenId = useValue(openProject);
  const project = me.projects.find(({ id }) => id === chosenId);
  const firstChoice = me.projects.find(({ id }) => id === lastProjectId()) ?? me.projects[0];
  const idToChoose = chosenId === null ? firstChoice?.id : undefined;
  const session = useMemo(() => ({ me, project }), [me, project]);
  useQuery(ownKeysQuery);

  useEffect(followChanges, []);

  useEffect(() => {
    if (idToChoose) selectProject(idToChoose);
  }, [idToChoose]);

  useEffect(() => {
    if (project) markOpened(project.id);
  }, [project]);

  useEffect(() => {
    forgetProjects(me.deletedProjectIds).catch(() => {});
  }, [me.deletedProjectIds]);

  if (idToChoose) return null;
  if (chosenId !== null && !project) return <ProjectGone me={me} projectId={chosenId} />;
  return (
    <SessionContext value={session}>
      <Frame key={chosenId} />
    </SessionContext>
  );
}
