import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction, useProject } from '#renderer/app/index.ts';
import { Button, Field, Form, IconButton, Input } from '#renderer/ui/index.ts';
import { setAllowedHosts } from '#shared/contracts/media/media.ts';
import { fingerprint } from '#shared/starting-point.ts';

export function AllowedHosts({ hosts }: { hosts: string[] }): ReactNode {
  const { id } = useProject();
  const [draft, setDraft] = useState('');
  const allow = useAction(setAllowedHosts);
  const save = (next: string[], onSuccess?: () => void): void =>
    allow.mutate({ params: { id }, body: { hosts: next, startedFrom: fingerprint(hosts) } }, { onSuccess });
  return (
    <Form onSubmit={() => save([...hosts, draft], () => setDraft(''))}>
      <Field
        label="Allowed LAN hosts"
        hint="Anyone who can log cases to this project can make Assay read from these. Give a port to allow only that one."
        error={allow.error?.message}
      >
        <div className="flex max-w-md gap-2">
          <Input
            required
            value={draft}
            placeholder="nas.local or 10.0.0.5:9000"
            onChange={(event) => setDraft(event.target.value)}
          />
          <Button type="submit">Allow</Button>
        </div>
      </Field>
      <ul className="flex flex-wrap gap-2 empty:hidden">
        {hosts.map((host) => (
          <li key={host} className="flex items-center rounded-md bg-sunken pl-2.5 font-mono text-xs">
            {host}
            <IconButton
              icon={X}
              label={`Remove ${host}`}
              onClick={() => save(hosts.filter((other) => other !== host))}
            />
          </li>
        ))}
      </ul>
    </Form>
  );
}
