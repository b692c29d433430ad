import { ChevronsUpDown, FlaskConical, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import logo from '../../ui/logo.svg';
import { Menu, MenuItem, MenuSeparator } from '../../ui/menu.tsx';
import { toastError } from '../../ui/toast.tsx';
import { useTask } from '../api/use-task.ts';
import { useKeys } from '../keys/use-keys.ts';
import { history } from '../navigation.ts';
import { switchProject, useSession } from '../session.ts';
import { destinationAt } from './destinations.ts';
import { openOverlay } from './open-overlay.ts';
import { openSample } from './open-sample.ts';

/** The case or report on screen belongs to the project being left, so only its section is kept. */
function switchTo(id: number): void {
  const { pathname } = history.location;
  void switchProject(id, pathname.startsWith('/settings') ? pathname : destinationAt(pathname)?.path);
}

export function ProjectSwitcher(): ReactNode {
  const { me, project } = useSession();
  const create = (): void => openOverlay.set('new-project');
  const sample = useTask(openSample);
  const loadSample = (): void => sample.mutate(undefined, { onError: toastError });

  useKeys([
    ...me.projects.map(({ id, name }) => ({
      id: `project.${id}`,
      title: `Switch to ${name}`,
      group: 'Projects',
      enabled: id !== project?.id,
      run: () => switchTo(id),
    })),
    { id: 'project.new', title: 'New project', group: 'Projects', enabled: me.isOwner, run: create },
    {
      id: 'project.sample',
      title: 'Load the sample project',
      group: 'Projects',
      enabled: me.isOwner && project !== undefined,
      run: loadSample,
    },
  ]);

  const mark = <img src={logo} alt="" className="size-4.5" />;
  if (!project) return <span className="button h-7 gap-2 px-1.5 font-semibold">{mark}Assay</span>;
  return (
    <Menu
      align="start"
      trigger={
        <button
          type="button"
          aria-label={`Project: ${project.name}`}
          className="button mr-2 h-7 gap-2 px-1.5 font-semibold hover:bg-hover"
        >
          {mark}
          <span className="max-w-44 truncate">{project.name}</span>
          <ChevronsUpDown className="size-3.5 text-faint" />
        </button>
      }
    >
      {me.projects.map(({ id, name }) => (
        <MenuItem key={id} checked={id === project.id} onClick={() => switchTo(id)}>
          {name}
        </MenuItem>
      ))}
      {me.isOwner && (
        <>
          <MenuSeparator />
          <MenuItem icon={Plus} onClick={create}>
            New project
          </MenuItem>
          <MenuItem icon={FlaskConical} onClick={loadSample}>
            Load the sample project
          </MenuItem>
        </>
      )}
    </Menu>
  );
}
