import { type ReactNode, useState } from 'react';
import { Link, useAction, useApi } from '#renderer/app/index.ts';
import {
  Actions,
  Button,
  CodeBlock,
  Field,
  Form,
  FormActions,
  Note,
  Select,
  toast,
} from '#renderer/ui/index.ts';
import { invitePerson } from '#shared/contracts/access/people.ts';
import type { ProjectRole } from '#shared/contracts/route.ts';
import { getSharing } from '#shared/contracts/access/sharing.ts';
import { RoleOptions, ROLES } from './roles.tsx';
import { TextField } from './text-field.tsx';

export function Invite({ onClose }: { onClose: () => void }): ReactNode {
  const [email, setEmail] = useState('');
  const [role, setRole] = useState<ProjectRole>('reviewer');
  const invite = useAction(invitePerson, (invited) => {
    if (invited.path || invited.role !== role) return;
    toast(`${email} has already joined, and can open this project`);
    onClose();
  });
  if (invite.data) {
    const { path, role: held } = invite.data;
    return (
      <>
        {held !== role && (
          <Note tone="warn">
            {email} already has the {held} role here, and keeps it. You can change it in the list.
          </Note>
        )}
        {path ? <InvitationLink path={path} email={email} onClose={onClose} /> : <Done onClose={onClose} />}
      </>
    );
  }
  return (
    <Form onSubmit={() => invite.mutate({ body: { email, role } })}>
      <TextField
        label="Email"
        type="email"
        hint="They sign in with it. Assay sends no mail."
        value={email}
        onChange={setEmail}
      />
      <Field label="Role" hint={ROLES[role].hint}>
        <Select value={role} onChange={(event) => setRole(event.target.value as ProjectRole)}>
          <RoleOptions />
        </Select>
      </Field>
      <FormActions request={invite} onCancel={onClose}>
        Create link
      </FormActions>
    </Form>
  );
}

export function InvitationLink({
  path,
  email,
  onClose,
}: {
  path: string;
  email: string;
  onClose: () => void;
}): ReactNode {
  const sharing = useApi(getSharing);
  if (sharing.isPending) return null;
  const urls = sharing.data?.address?.urls ?? [];
  const origin = urls.includes(location.origin) ? location.origin : (urls[0] ?? location.origin);
  return (
    <>
      <p className="wrap-anywhere text-muted">Send this link to {email}. It works once, within seven days.</p>
      <CodeBlock wrap focusCopy code={origin + path} />
      {urls.length === 0 && (
        <Note tone="warn">
          Sharing is off, so this link works only on this computer.{' '}
          <Link to="/settings/sharing" className="underline">
            Turn on sharing
          </Link>
          , then make a new one.
        </Note>
      )}
      <Done onClose={onClose} />
    </>
  );
}

function Done({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Actions>
      <Button variant="primary" onClick={onClose}>
        Done
      </Button>
    </Actions>
  );
}
