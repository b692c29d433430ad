import { type ReactNode, useState } from 'react';
import { useAction } from '#renderer/app/index.ts';
import { Field, Form, FormActions, Input } from '#renderer/ui/index.ts';
import { addService, type ServiceView, updateService } from '#shared/contracts/url-checks/url-checks.ts';

export function ServiceForm({ service, onDone }: { service?: ServiceView; onDone: () => void }): ReactNode {
  const [name, setName] = useState(service?.name ?? '');
  const [baseUrl, setBaseUrl] = useState(service?.baseUrl ?? '');
  const add = useAction(addService, onDone);
  const update = useAction(updateService, onDone);
  const body = { name, baseUrl };
  return (
    <Form
      onSubmit={() => (service ? update.mutate({ params: { id: service.id }, body }) : add.mutate({ body }))}
    >
      <Field label="Name">
        <Input
          required
          value={name}
          onChange={(event) => setName(event.target.value)}
          placeholder="Storefront"
        />
      </Field>
      <Field label="Base URL" hint="Only the owner can add a private address, such as localhost.">
        <Input
          required
          type="url"
          value={baseUrl}
          onChange={(event) => setBaseUrl(event.target.value)}
          placeholder="https://shop.example"
        />
      </Field>
      <FormActions request={service ? update : add} onCancel={onDone}>
        Save service
      </FormActions>
    </Form>
  );
}
