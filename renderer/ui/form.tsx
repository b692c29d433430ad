import { clsx } from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

/** A column of fields. Enter submits it, as does Ctrl/Cmd+Enter from a text area. */
export function Form({
  onSubmit,
  className,
  ...rest
}: Omit<ComponentProps<'form'>, 'onSubmit'> & { onSubmit: () => void }): ReactNode {
  return (
    <form
      {...rest}
      className={clsx('space-y-4', className)}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
        const isShortcut = event.ctrlKey || event.metaKey;
        // A held Enter would submit again as soon as the first answer came.
        const isHeld = event.repeat && !(event.target instanceof HTMLTextAreaElement);
        if (!isShortcut && !isHeld) return;
        event.preventDefault();
        event.stopPropagation();
        if (!event.repeat) event.currentTarget.requestSubmit();
      }}
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        if (!event.currentTarget.querySelector('button[aria-busy]')) onSubmit();
      }}
    />
  );
}
