import { FolderX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { toastError } from '../../ui/toast.tsx';
import { type Me, switchProject } from '../session.ts';

/** Stands in for the whole app, so that no key meant for one project lands in another. */
export function ProjectGone({ me, projectId }: { me: Me; projectId: number }): ReactNode {
  const isDeleted = me.deletedProjectIds.includes(projectId);
  const [next] = me.projects;
  const leave = (
    <Button variant="primary" onClick={() => void switchProject(next?.id ?? null).catch(toastError)}>
      {next ? `Open ${next.name}` : 'Continue'}
    </Button>
  );
  return (
    <main className="flex flex-1">
      <EmptyState
        isPage
        icon={FolderX}
        title={isDeleted ? 'This project was deleted' : 'You have no access to this project'}
        action={leave}
      >
        {isDeleted
          ? 'Its cases and labels are gone, and so are your drafts and unsent labels for it.'
          : 'The owner can give you a role in it. Any drafts of yours are kept in this browser.'}
      </EmptyState>
    </main>
  );
}
