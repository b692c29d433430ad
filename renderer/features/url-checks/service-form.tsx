import { type ReactNode, useState } from 'react';
import { useAction, useSave } from '#renderer/app/index.ts';
import { Field, Form, FormActions, Input } from '#renderer/ui/index.ts';
import {
  addService,
  editedService,
  type ServiceView,
  updateService,
} from '#shared/contracts/url-checks/url-checks.ts';
import { mergeEdits } from '#shared/merge-edits.ts';

export function ServiceForm({ service, onDone }: { service?: ServiceView; onDone: () => void }): ReactNode {
  const saved = editedService(service ?? { name: '', baseUrl: '' });
  const [body, setBody] = useState(saved);
  const add = useAction(addService, onDone);
  const update = useSave(updateService, saved, { onSuccess: onDone });
  return (
    <Form
      onSubmit={() => (service ? update.mutate({ params: { id: service.id }, body }) : add.mutate({ body }))}
    >
      <Field label="Name">
        <Input
          required
          value={body.name}
          onChange={(event) => setBody({ ...body, name: event.target.value })}
          placeholder="Storefront"
        />
      </Field>
      <Field label="Base URL" hint="Only the owner can add a private address, such as localhost.">
        <Input
          required
          type="url"
          value={body.baseUrl}
          onChange={(event) => setBody({ ...body, baseUrl: event.target.value })}
          placeholder="https://shop.example"
        />
      </Field>
      <FormActions<typeof saved>
        request={service ? update : add}
        onCancel={onDone}
        onMerge={(base, theirs) => setBody(mergeEdits(base, body, theirs))}
      >
        Save service
      </FormActions>
    </Form>
  );
}
