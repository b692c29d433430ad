import { FlaskConical, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { ImportButton, ImportFolderButton } from '../../features/transfer/index.ts';
import { Card, EmptyState, ErrorNote, KeyButton } from '../../ui/index.ts';
import logo from '../../ui/logo.svg';
import { useTask } from '../api/use-task.ts';
import { useMe } from '../session.ts';
import { NewProjectForm } from './new-project-form.tsx';
import { openSample } from './open-sample.ts';

const LOAD_SAMPLE = { id: 'welcome.sample', keys: 'S', title: 'Load the sample project', group: 'Welcome' };

export function FirstRun(): ReactNode {
  const { isOwner } = useMe();
  const sample = useTask(openSample);

  if (!isOwner) {
    return (
      <EmptyState isPage icon={Users} title="You are in no project yet">
        Ask the owner of this workstation to add you to one.
      </EmptyState>
    );
  }
  return (
    <div className="flex flex-1 overflow-auto p-8">
      <div className="m-auto w-full max-w-2xl pb-16">
        <img src={logo} alt="" className="size-10" />
        <h1 className="mt-5 text-2xl font-semibold tracking-tight">Welcome to Assay</h1>
        <p className="mt-2 max-w-lg text-base text-muted">
          Label your product’s output pass or fail, and see how often its grader agrees with you. Your cases
          and labels are kept on this machine.
        </p>
        <div className="mt-8 grid grid-cols-2 gap-4">
          <Card className="flex flex-col items-start gap-3 p-5">
            <h2 className="text-base font-semibold">Look around first</h2>
            <p className="flex-1 text-muted">
              The sample has support replies, 3D models, a clip and protein structures, with verdicts and
              labels to report on. It needs no key and no network.
            </p>
            <ErrorNote error={sample.error} />
            <KeyButton
              shortcut={LOAD_SAMPLE}
              icon={FlaskConical}
              busy={sample.isPending}
              onClick={() => sample.mutate()}
            >
              Load the sample project
            </KeyButton>
          </Card>
          <Card className="space-y-3 p-5">
            <h2 className="text-base font-semibold">Start your own</h2>
            <NewProjectForm />
          </Card>
          <Card className="col-span-2 flex items-center gap-6 p-5">
            <div className="flex-1 space-y-1">
              <h2 className="text-base font-semibold">Label what you already have</h2>
              <p className="text-muted">Drop a spreadsheet, a folder of media or a review pack anywhere.</p>
            </div>
            <div className="flex gap-2">
              <ImportButton />
              <ImportFolderButton />
            </div>
          </Card>
        </div>
      </div>
    </div>
  );
}
