import { type ReactNode, useState } from 'react';
import { useAction } from '#renderer/app/index.ts';
import { Field, Form, FormActions, Input, toastError } from '#renderer/ui/index.ts';
import { loadBenchmarkSet } from '#shared/contracts/benchmarks/benchmarks.ts';

export function LoadForm({ onDone }: { onDone: () => void }): ReactNode {
  const [name, setName] = useState('');
  const [chosen, setChosen] = useState<File[]>([]);
  const load = useAction(loadBenchmarkSet, onDone);

  async function submit(): Promise<void> {
    const files = await Promise.all(
      chosen.map(async (file) => ({ name: file.name, text: await file.text() })),
    );
    load.mutate({ body: { name, files } });
  }

  return (
    <Form onSubmit={() => void submit().catch(toastError)}>
      <Field label="Name" hint="Loading a name again replaces that set for new runs.">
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
      <FormActions request={load} onCancel={onDone}>
        Load
      </FormActions>
    </Form>
  );
}
