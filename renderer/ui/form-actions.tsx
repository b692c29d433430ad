import type { ReactNode } from 'react';
import { Button } from './button.tsx';
import { Actions } from './dialog.tsx';
import { SaveError, type SaveErrorProps } from './save-error.tsx';

interface Props<Saved> extends SaveErrorProps<Saved> {
  /** The request that the form makes. */
  request: SaveErrorProps<Saved>['request'] & { isPending: boolean };
  onCancel: () => void;
  disabled?: boolean;
  /** The label of the button that submits. */
  children: ReactNode;
}

/** How a form in a dialog ends: what went wrong, Cancel, and its own button. */
export function FormActions<Saved>({
  request,
  onCancel,
  disabled,
  children,
  ...merging
}: Props<Saved>): ReactNode {
  return (
    <>
      <SaveError request={request} {...merging} />
      <Actions>
        <Button onClick={onCancel}>Cancel</Button>
        <Button type="submit" variant="primary" disabled={disabled} busy={request.isPending}>
          {children}
        </Button>
      </Actions>
    </>
  );
}
