import { type ReactNode, useState } from 'react';
import { createProject } from '#shared/contracts/access/access.ts';
import { LIMITS } from '#shared/limits.ts';
import { Button, ErrorNote, Field, Form, Input } from '../../ui/index.ts';
import { call } from '../api/client.ts';
import { useTask } from '../api/use-task.ts';
import { switchProject } from '../session.ts';

export function NewProjectForm({ onCreated }: { onCreated?: () => void }): ReactNode {
  const [name, setName] = useState('');
  const create = useTask(
    () => call(createProject, { body: { name } }),
    ({ id }) => {
      onCreated?.();
      return switchProject(id);
    },
  );
  return (
    <Form onSubmit={() => create.mutate()}>
      <Field label="Project name" hint="Name it after the product or agent that you are grading.">
        <Input
          required
          maxLength={LIMITS.nameLength}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
      <ErrorNote error={create.error} />
      <Button type="submit" variant="primary" busy={create.isPending}>
        Create project
      </Button>
    </Form>
  );
}
