import type { ComponentProps, ReactNode } from 'react';
import { Field, Input } from '#renderer/ui/index.ts';
import { SHORTEST_PASSWORD } from '#shared/contracts/access/access.ts';

interface Props extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  hint?: ReactNode;
  value: string;
  onChange: (value: string) => void;
}

/** A labelled input, required unless it says otherwise. */
export function TextField({ label, hint, className, onChange, ...rest }: Props): ReactNode {
  return (
    <Field label={label} hint={hint} className={className}>
      <Input
        required
        {...rest}
        className="read-only:bg-sunken read-only:text-muted"
        onChange={(event) => onChange(event.target.value)}
      />
    </Field>
  );
}

export function NewPasswordField(props: Props): ReactNode {
  return (
    <TextField
      {...props}
      type="password"
      autoComplete="new-password"
      minLength={SHORTEST_PASSWORD}
      hint={`At least ${SHORTEST_PASSWORD} characters.`}
    />
  );
}
