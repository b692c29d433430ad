import { type ReactNode, useState } from 'react';
import { useAction, useApi } from '#renderer/app/index.ts';
import {
  Button,
  Card,
  CodeBlock,
  Confirm,
  ErrorNote,
  Form,
  Note,
  Section,
  Switch,
} from '#renderer/ui/index.ts';
import { getSharing, setSharing, type SharingState } from '#shared/contracts/access/sharing.ts';
import { Certificate } from './certificate.tsx';
import { IdentityProvider } from './identity-provider.tsx';
import { TextField } from './text-field.tsx';

export function Sharing(): ReactNode {
  const { data, error } = useApi(getSharing);
  if (!data) return <ErrorNote error={error} />;
  const { address } = data;
  return (
    <>
      <SharingSwitch key={data.port} state={data} />
      {address && (
        <Section
          title="Addresses to give out"
          description="People open one in a browser, and products call the API at it."
        >
          {address.urls.map((url) => (
            <CodeBlock key={url} code={url} />
          ))}
          {address.urls.length === 0 && (
            <Note tone="warn">This machine has no address that the certificate covers.</Note>
          )}
          {!address.certificate && (
            <Note>Assay speaks plain HTTP on port {address.port}, for the proxy in front of it.</Note>
          )}
        </Section>
      )}
      <Certificate state={data} />
      <IdentityProvider origins={address?.urls ?? []} />
    </>
  );
}

function SharingSwitch({ state }: { state: SharingState }): ReactNode {
  const change = useAction(setSharing);
  const [port, setPort] = useState(String(state.port));
  const [isAsking, setAsking] = useState(false);
  const isOn = state.address !== null;
  const problem = change.error ?? state.problem;
  const isSeenFromAfar = state.address?.urls.includes(location.origin) || location.protocol === 'https:';
  return (
    <Card className="space-y-4 p-4">
      <Switch
        label="Share on the local network"
        hint={
          isOn
            ? 'Invited people, and products with a key, can reach Assay.'
            : 'Only this computer can reach Assay.'
        }
        checked={change.isPending ? !!change.variables.body?.isOn : isOn}
        onChange={(next) =>
          !next && isSeenFromAfar ? setAsking(true) : change.mutate({ body: { isOn: next } })
        }
      />
      <ErrorNote error={problem} />
      {(isOn || problem) && !isSeenFromAfar && (
        <Form
          className="border-t pt-4"
          onSubmit={() => change.mutate({ body: { isOn: true, port: Number(port) } })}
        >
          <div className="flex items-end gap-2">
            <TextField
              label="Port"
              className="w-28"
              type="number"
              min={1}
              max={65_535}
              value={port}
              onChange={setPort}
            />
            <Button type="submit" disabled={port === String(state.port)}>
              Use this port
            </Button>
          </div>
        </Form>
      )}
      <Confirm
        danger
        open={isAsking}
        onClose={() => setAsking(false)}
        title="Stop sharing?"
        confirmLabel="Stop sharing"
        onConfirm={() => change.mutate({ body: { isOn: false } })}
      >
        <p>
          You are using the shared address, so this page will be cut off too. Turn sharing on again at the
          workstation.
        </p>
      </Confirm>
    </Card>
  );
}
