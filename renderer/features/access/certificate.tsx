import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction, useSave } from '#renderer/app/index.ts';
import {
  Button,
  ButtonLink,
  Card,
  CodeBlock,
  Dialog,
  ErrorNote,
  Field,
  Form,
  FormActions,
  formatTime,
  Input,
  Section,
  Segmented,
  toastError,
} from '#renderer/ui/index.ts';
import { downloadCertificate, setCertificate, type SharingState } from '#shared/contracts/access/sharing.ts';
import { trustSnippets } from './trust-snippets.ts';

const SOURCES = {
  generated: 'Assay made it. Each computer trusts it once, even if this address changes.',
  uploaded: 'Your team’s own.',
  files: 'Your team’s own, read from the files given by --cert and --key.',
};

export function Certificate({ state: { address, uploadedFingerprint } }: { state: SharingState }): ReactNode {
  const [isUploading, setUploading] = useState(false);
  const revert = useAction(setCertificate);
  const certificate = address?.certificate;
  if (address && !certificate) return null;
  const source = certificate?.source ?? (uploadedFingerprint ? 'uploaded' : 'generated');
  const close = (): void => setUploading(false);
  return (
    <Section
      title="Certificate"
      description={
        certificate || uploadedFingerprint ? SOURCES[source] : 'Assay makes one when you turn sharing on.'
      }
      actions={
        <>
          {source === 'uploaded' && (
            <Button onClick={() => revert.mutate({ body: { own: null } })}>Use a generated one</Button>
          )}
          {source !== 'files' && (
            <Button onClick={() => setUploading(true)}>
              {source === 'uploaded' ? 'Replace' : 'Use your own'}
            </Button>
          )}
          {certificate && (
            <ButtonLink download href={downloadCertificate.path} icon={Download}>
              Download
            </ButtonLink>
          )}
        </>
      }
    >
      <ErrorNote error={revert.error} />
      {certificate && (
        <Card className="divide-y">
          <dl className="grid grid-cols-[9rem_1fr] gap-x-4 gap-y-2 p-4 [&_dt]:text-muted">
            <dt>SHA-256 fingerprint</dt>
            <Fingerprint value={certificate.fingerprint} />
            {source === 'generated' ? (
              <>
                <dt>In a browser’s warning</dt>
                <Fingerprint value={certificate.serverFingerprint} />
              </>
            ) : (
              <>
                <dt>Expires</dt>
                <dd>{formatTime(certificate.expiresAt)}</dd>
              </>
            )}
          </dl>
          <Trusting url={address.urls[0] ?? `https://localhost:${address.port}`} />
        </Card>
      )}
      <Dialog
        open={isUploading}
        onClose={close}
        title="Use your own certificate"
        description="Both files must be PEM."
      >
        <Upload fingerprint={uploadedFingerprint} onClose={close} />
      </Dialog>
    </Section>
  );
}

function Fingerprint({ value }: { value: string }): ReactNode {
  return <dd className="w-[48ch] max-w-full font-mono text-xs leading-5 break-all">{value}</dd>;
}

function Trusting({ url }: { url: string }): ReactNode {
  const [client, setClient] = useState('curl');
  const snippets = trustSnippets(url);
  const options = Object.keys(snippets).map((value) => ({ value, label: value }));
  return (
    <div className="space-y-3 p-4">
      <div className="flex items-center justify-between gap-4">
        <h3 className="font-medium">Trust it in</h3>
        <Segmented label="Client" value={client} onChange={setClient} options={options} />
      </div>
      <CodeBlock code={snippets[client]!} />
    </div>
  );
}

function Upload({ fingerprint, onClose }: { fingerprint: string | null; onClose: () => void }): ReactNode {
  const [files, setFiles] = useState<{ cert?: File; key?: File }>({});
  const save = useSave(setCertificate, { fingerprint }, { onSuccess: onClose });

  async function submit(): Promise<void> {
    const own = { cert: await files.cert!.text(), key: await files.key!.text() };
    save.mutate({ body: { own } });
  }

  const picker = (name: 'cert' | 'key'): ReactNode => (
    <Input
      required
      type="file"
      className="py-1 text-muted file:mr-3 file:font-medium file:text-ink"
      onChange={(event) => setFiles({ ...files, [name]: event.target.files?.[0] })}
    />
  );
  return (
    <Form onSubmit={() => void submit().catch(toastError)}>
      <Field label="Certificate" hint="Followed by its chain, if it has one.">
        {picker('cert')}
      </Field>
      <Field label="Private key" hint="Without a passphrase. Assay stores it encrypted.">
        {picker('key')}
      </Field>
      <FormActions request={save} onCancel={onClose}>
        Use certificate
      </FormActions>
    </Form>
  );
}
