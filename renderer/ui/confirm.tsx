import { type ReactNode, useState } from 'react';
import { useTask } from '../app/api/use-task.ts';
import { Button } from './button.tsx';
import { Actions, Dialog } from './dialog.tsx';
import { ErrorNote } from './error-note.tsx';
import { Field } from './field.tsx';
import { Form } from './form.tsx';
import { Input } from './input.tsx';

interface Props {
  open: boolean;
  onClose: () => void;
  title: string;
  confirmLabel: string;
  /** The dialog closes when this resolves, and shows the error if it rejects. */
  onConfirm: () => unknown;
  danger?: boolean;
  /** A name that must be typed first. */
  typed?: string;
  children?: ReactNode;
}

function Question({ onClose, confirmLabel, onConfirm, danger, typed, children }: Props): ReactNode {
  const [text, setText] = useState('');
  const confirm = useTask(
    async () => await onConfirm(),
    () => onClose(),
  );
  const isReady = typed === undefined || text.trim() === typed;
  return (
    <Form onSubmit={() => isReady && confirm.mutate()}>
      <div className="space-y-2 text-muted">{children}</div>
      {typed !== undefined && (
        <Field label={`Type ${typed} to confirm`}>
          <Input autoFocus value={text} onChange={(event) => setText(event.target.value)} />
        </Field>
      )}
      <ErrorNote error={confirm.error} />
      <Actions>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          type="submit"
          variant={danger ? 'danger' : 'primary'}
          disabled={!isReady}
          busy={confirm.isPending}
        >
          {confirmLabel}
        </Button>
      </Actions>
    </Form>
  );
}

export function Confirm(props: Props): ReactNode {
  return (
    <Dialog open={props.open} onClose={props.onClose} title={props.title}>
      <Question {...props} />
    </Dialog>
  );
}
