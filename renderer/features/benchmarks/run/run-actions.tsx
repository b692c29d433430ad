import { Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call, navigate, useAction, useKeys } from '#renderer/app/index.ts';
import { Confirm, Field, IconButton, Input } from '#renderer/ui/index.ts';
import {
  deleteBenchmarkRun,
  renameBenchmarkRun,
  type RunView,
} from '#shared/contracts/benchmarks/benchmarks.ts';
import { KEYS } from '../keys.ts';

export function RunActions({ run }: { run: RunView }): ReactNode {
  const params = { benchmarkId: run.benchmarkId };
  const [newName, setNewName] = useState<string>();
  const [isDeleting, setDeleting] = useState(false);
  const rename = useAction(renameBenchmarkRun);
  useKeys([{ ...KEYS.rename, run: () => setNewName(run.name) }]);
  return (
    <>
      <IconButton icon={Pencil} label="Rename" action={KEYS.rename.id} onClick={() => setNewName(run.name)} />
      <IconButton icon={Trash2} label="Delete" onClick={() => setDeleting(true)} />
      <Confirm
        open={newName !== undefined}
        onClose={() => setNewName(undefined)}
        title="Rename the run"
        confirmLabel="Save"
        onConfirm={() => rename.mutateAsync({ params, body: { name: newName! } })}
      >
        <Field label="Name on the board">
          <Input required value={newName ?? ''} onChange={(event) => setNewName(event.target.value)} />
        </Field>
      </Confirm>
      <Confirm
        danger
        open={isDeleting}
        onClose={() => setDeleting(false)}
        title={`Delete ${run.name}?`}
        confirmLabel="Delete"
        onConfirm={() => call(deleteBenchmarkRun, { params }).then(() => navigate('/benchmarks'))}
      >
        Its scores and findings are removed. Cases that were sent to review stay.
      </Confirm>
    </>
  );
}
