import { Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call, navigate, useKeys, useSave } from '#renderer/app/index.ts';
import { Confirm, Dialog, Field, Form, FormActions, IconButton, Input } from '#renderer/ui/index.ts';
import {
  deleteBenchmarkRun,
  renameBenchmarkRun,
  type RunView,
} from '#shared/contracts/benchmarks/benchmarks.ts';
import { KEYS } from '../keys.ts';

function RenameForm({ run, onClose }: { run: RunView; onClose: () => void }): ReactNode {
  const [name, setName] = useState(run.name);
  const rename = useSave(renameBenchmarkRun, { name: run.name }, { onSuccess: onClose });
  return (
    <Form onSubmit={() => rename.mutate({ params: { benchmarkId: run.benchmarkId }, body: { name } })}>
      <Field label="Name on the board">
        <Input required value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
      <FormActions request={rename} onCancel={onClose}>
        Save
      </FormActions>
    </Form>
  );
}

export function RunActions({ run }: { run: RunView }): ReactNode {
  const params = { benchmarkId: run.benchmarkId };
  const [dialog, setDialog] = useState<'rename' | 'delete'>();
  const close = (): void => setDialog(undefined);
  useKeys([{ ...KEYS.rename, run: () => setDialog('rename') }]);
  return (
    <>
      <IconButton icon={Pencil} label="Rename" action={KEYS.rename.id} onClick={() => setDialog('rename')} />
      <IconButton icon={Trash2} label="Delete" onClick={() => setDialog('delete')} />
      <Dialog open={dialog === 'rename'} onClose={close} title="Rename the run">
        <RenameForm run={run} onClose={close} />
      </Dialog>
      <Confirm
        danger
        open={dialog === 'delete'}
        onClose={close}
        title={`Delete ${run.name}?`}
        confirmLabel="Delete"
        onConfirm={() => call(deleteBenchmarkRun, { params }).then(() => navigate('/benchmarks'))}
      >
        Its scores and findings are removed. Cases that were sent to review stay.
      </Confirm>
    </>
  );
}
