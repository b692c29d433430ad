import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { openOverlay } from '#renderer/app/frame/open-overlay.ts';
import { useCan, useMe, useProject, useSave } from '#renderer/app/index.ts';
import { Button, Card, Form, SaveError, Section, toast } from '#renderer/ui/index.ts';
import { renameProject } from '#shared/contracts/access/access.ts';
import { DeleteProject } from '../maintenance/index.ts';
import { TextField } from './text-field.tsx';

export function ProjectSettings(): ReactNode {
  const project = useProject();
  const { isOwner } = useMe();
  const isAdmin = useCan('admin');
  const [name, setName] = useState(project.name);
  const rename = useSave(renameProject, { name: project.name }, { onSuccess: () => toast('Renamed') });
  return (
    <>
      <Section title="This project" description={`Your role here is ${isOwner ? 'owner' : project.role}.`}>
        <Card>
          <Form onSubmit={() => rename.mutate({ body: { name } })}>
            <div className="flex items-end gap-2">
              <TextField
                label="Name"
                className="flex-1"
                readOnly={!isAdmin}
                value={name}
                onChange={setName}
              />
              {isAdmin && (
                <Button type="submit" busy={rename.isPending}>
                  Rename
                </Button>
              )}
            </div>
            <SaveError request={rename} />
          </Form>
        </Card>
      </Section>
      {isOwner && (
        <>
          <Section
            title="Another product"
            description="Use one project for each product or agent, and switch in the top bar."
            actions={
              <Button icon={Plus} onClick={() => openOverlay.set('new-project')}>
                New project
              </Button>
            }
          />
          <Section
            title="Delete"
            description="Erases this project’s cases, labels, rubrics, reports and media."
            actions={<DeleteProject />}
          />
        </>
      )}
    </>
  );
}
