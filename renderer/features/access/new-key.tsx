import { type ReactNode, useState } from 'react';
import { useAction } from '#renderer/app/index.ts';
import { Actions, Button, CodeBlock, Field, Form, FormActions, Note, Select } from '#renderer/ui/index.ts';
import { createKey, DEFAULT_REQUESTS_PER_SECOND } from '#shared/contracts/access/keys.ts';
import type { KeyScope } from '#shared/contracts/route.ts';
import { TextField } from './text-field.tsx';

const USES: { label: string; hint: string; scopes: KeyScope[] }[] = [
  { label: 'Log', hint: 'Rubrics, cases, labels and reports.', scopes: ['log'] },
  {
    label: 'Chat',
    hint: 'Suites, routing and typed questions. It spends on the owner’s models.',
    scopes: ['chat'],
  },
  { label: 'Log and chat', hint: 'Both scopes in one key.', scopes: ['log', 'chat'] },
  { label: 'Benchmark', hint: 'Benchmark runs, which have their own kind of key.', scopes: ['benchmark'] },
];

export function NewKey({ onClose }: { onClose: () => void }): ReactNode {
  const [name, setName] = useState('');
  const [useIndex, setUseIndex] = useState(0);
  const [rate, setRate] = useState(String(DEFAULT_REQUESTS_PER_SECOND));
  const create = useAction(createKey);
  const { hint, scopes } = USES[useIndex]!;

  if (create.data) {
    return (
      <>
        <Note tone="warn">Copy this key now. Assay keeps only its hash, and cannot show it again.</Note>
        <CodeBlock wrap focusCopy code={create.data.key} />
        <Actions>
          <Button variant="primary" onClick={onClose}>
            Done
          </Button>
        </Actions>
      </>
    );
  }
  return (
    <Form onSubmit={() => create.mutate({ body: { name, scopes, requestsPerSecond: Number(rate) } })}>
      <TextField
        label="Name"
        hint="The system that will use it."
        placeholder="Production"
        value={name}
        onChange={setName}
      />
      <div className="grid grid-cols-[1fr_10rem] gap-3">
        <Field label="Scope" hint={hint}>
          <Select value={useIndex} onChange={(event) => setUseIndex(Number(event.target.value))}>
            {USES.map(({ label }, index) => (
              <option key={label} value={index}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
        <TextField label="Requests a second" type="number" min={1} value={rate} onChange={setRate} />
      </div>
      <FormActions request={create} onCancel={onClose}>
        Create key
      </FormActions>
    </Form>
  );
}
