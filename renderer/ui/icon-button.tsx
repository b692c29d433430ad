import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Kbd } from './kbd.tsx';
import { Tooltip } from './tooltip.tsx';

interface Props extends ComponentProps<'button'> {
  icon: LucideIcon;
  label: string;
  /** The id of the action whose key the tooltip shows. */
  action?: string;
}

export function IconButton({ icon: Icon, label, action, className, children, ...rest }: Props): ReactNode {
  return (
    <Tooltip
      content={
        <>
          {label}
          <Kbd action={action} />
        </>
      }
    >
      <button
        type="button"
        aria-label={label}
        // Those with keys step through pages, frames and zoom levels.
        data-repeats={action}
        {...rest}
        className={clsx(
          'button size-7 px-0 text-muted hover:bg-hover hover:text-ink aria-pressed:bg-accent-soft aria-pressed:text-accent',
          className,
        )}
      >
        <Icon />
        {children}
      </button>
    </Tooltip>
  );
}
