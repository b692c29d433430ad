import { type ReactNode, useState } from 'react';
import { useAction } from '#renderer/app/index.ts';
import { Field, Form, FormActions, formatCount, Input, Note, toastError } from '#renderer/ui/index.ts';
import { loadBenchmarkSet, type SetView } from '#shared/contracts/benchmarks/benchmarks.ts';
import { fingerprint } from '#shared/starting-point.ts';

export function LoadForm({ sets, onDone }: { sets: SetView[]; onDone: () => void }): ReactNode {
  const [name, setName] = useState('');
  const [chosen, setChosen] = useState<File[]>([]);
  const load = useAction(loadBenchmarkSet, onDone);
  const taken = sets.find((set) => set.name === name.trim());

  async function submit(): Promise<void> {
    const files = await Promise.all(
      chosen.map(async (file) => ({ name: file.name, text: await file.text() })),
    );
    load.mutate({ body: { name, files, startedFrom: fingerprint(taken?.hash) } });
  }

  return (
    <Form onSubmit={() => void submit().catch(toastError)}>
      <Field label="Name">
        <Input required value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
      <Field
        label="Records"
        hint={
          <>
            One .txt file for each pull request. <code className="font-mono">assay benchmark-set build</code>{' '}
            writes them from the fix commits in a git repository.
          </>
        }
      >
        <Input
          required
          multiple
          type="file"
          accept=".txt"
          className="py-1 text-muted file:mr-3 file:font-medium file:text-accent"
          onChange={(event) => setChosen(Array.from(event.target.files ?? []))}
        />
      </Field>
      {taken && (
        <Note tone="warn">
          A set with this name has {formatCount(taken.records, 'pull request')}. New runs will use yours
          instead.
        </Note>
      )}
      <FormActions request={load} onCancel={onDone}>
        {taken ? 'Replace' : 'Load'}
      </FormActions>
    </Form>
  );
}
