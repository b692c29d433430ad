import { type ReactNode, useState } from 'react';
import { useSave } from '#renderer/app/index.ts';
import {
  Button,
  Card,
  Field,
  Form,
  formatBytes,
  Input,
  Progress,
  SaveError,
  Section,
  toast,
} from '#renderer/ui/index.ts';
import { type MediaStatus, setMediaQuota } from '#shared/contracts/media/media.ts';

const GB = 1024 ** 3;

export function DiskUse({ status, canEdit }: { status: MediaStatus; canEdit: boolean }): ReactNode {
  const { projectBytes, totalBytes, quotaBytes } = status;
  const [gigabytes, setGigabytes] = useState(String(Number((quotaBytes / GB).toPrecision(6))));
  const save = useSave(setMediaQuota, quotaBytes, { onSuccess: () => toast('The quota is saved.') });
  return (
    <Section title="Disk use">
      <Card className="space-y-3 p-4">
        <p>
          <span className="font-medium">{formatBytes(totalBytes)}</span> of {formatBytes(quotaBytes)}
          <span className="text-muted">, with {formatBytes(projectBytes)} in this project</span>
        </p>
        <Progress label="Share of the quota in use" done={totalBytes} total={Math.max(1, quotaBytes)} />
        {canEdit && (
          <Form
            className="pt-1"
            onSubmit={() => save.mutate({ body: { bytes: Math.round(Number(gigabytes) * GB) } })}
          >
            <Field
              label="Quota for all projects, in GB"
              hint="At the quota, fetching pauses. Uploads go on, and nothing is deleted."
            >
              <div className="flex max-w-48 gap-2">
                <Input
                  required
                  type="number"
                  min={0}
                  step="any"
                  value={gigabytes}
                  onChange={(event) => setGigabytes(event.target.value)}
                />
                <Button type="submit">Save</Button>
              </div>
            </Field>
            <SaveError
              request={save}
              describe={(base, theirs) => [
                { name: 'Quota', before: formatBytes(base), after: formatBytes(theirs) },
              ]}
            />
          </Form>
        )}
      </Card>
    </Section>
  );
}
