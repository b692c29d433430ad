import { type ReactNode, useState } from 'react';
import { call, switchProject, useProject } from '#renderer/app/index.ts';
import { Button, Confirm, toast } from '#renderer/ui/index.ts';
import { deleteProject } from '#shared/contracts/workstation/maintenance.ts';
import { BackupsKeepCopies } from './backups-keep-copies.tsx';

export function DeleteProject(): ReactNode {
  const { id, name } = useProject();
  const [isAsking, setAsking] = useState(false);

  async function remove(): Promise<void> {
    await call(deleteProject, { body: { name }, projectId: id });
    toast(`Deleted ${name}`);
    await switchProject(null);
  }

  return (
    <>
      <Button onClick={() => setAsking(true)}>Delete project</Button>
      <Confirm
        danger
        open={isAsking}
        onClose={() => setAsking(false)}
        title={`Delete ${name}?`}
        typed={name}
        confirmLabel="Delete for good"
        onConfirm={remove}
      >
        <p>Its keys stop working at once. Its cases, labels, rubrics, reports and media are then erased.</p>
        <BackupsKeepCopies />
      </Confirm>
    </>
  );
}
