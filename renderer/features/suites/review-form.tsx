import { type ReactNode, useState } from 'react';
import { href, useAction } from '#renderer/app/index.ts';
import {
  Actions,
  Button,
  ButtonLink,
  Field,
  Form,
  FormActions,
  Input,
  Note,
  Select,
} from '#renderer/ui/index.ts';
import { sendFailuresToReview } from '#shared/contracts/suites/answers.ts';
import type { RunView } from '#shared/contracts/suites/suites.ts';
import { describeSent } from './describe-sent.ts';

export function ReviewForm({ run, onClose }: { run: RunView; onClose: () => void }): ReactNode {
  const [rubric, setRubric] = useState('suite-failures');
  const [model, setModel] = useState('');
  const send = useAction(sendFailuresToReview);
  if (send.data) {
    const { added, known } = send.data;
    return (
      <>
        <Note role="status">{describeSent(send.data, 'failed answer')}</Note>
        <Actions>
          <Button onClick={onClose}>Close</Button>
          {added + known > 0 && (
            <ButtonLink autoFocus variant="primary" to={href('/review', {}, { rubric: send.data.rubric })}>
              Review them
            </ButtonLink>
          )}
        </Actions>
      </>
    );
  }
  return (
    <Form onSubmit={() => send.mutate({ params: { id: run.eval_id, run: run.id }, body: { rubric, model } })}>
      <Field label="Rubric" hint="It is created if there is none with this name.">
        <Input required value={rubric} onChange={({ target }) => setRubric(target.value)} />
      </Field>
      <Field label="Answers of">
        <Select value={model} onChange={({ target }) => setModel(target.value)}>
          <option value="">Every model</option>
          {run.results.map((result) => (
            <option key={result.model}>{result.model}</option>
          ))}
        </Select>
      </Field>
      <FormActions request={send} onCancel={onClose}>
        Send
      </FormActions>
    </Form>
  );
}
