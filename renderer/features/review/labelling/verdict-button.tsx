import type { ComponentProps, KeyboardEvent, MouseEvent, ReactNode } from 'react';
import { Button } from '#renderer/ui/index.ts';

/**
 * A click leaves no focus behind, where Space, which plays a clip, would label the next case.
 * A double click or a held Enter gives one label, but a run of quick clicks goes on labelling.
 */
export function labelsOnce(
  run: () => void,
): Pick<ComponentProps<'button'>, 'onClick' | 'onMouseDown' | 'onKeyDown'> & { 'data-repeats': true } {
  return {
    'data-repeats': true,
    onMouseDown(event: MouseEvent) {
      event.preventDefault();
      (document.activeElement as HTMLElement | null)?.blur();
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.repeat && event.key === 'Enter') event.preventDefault();
    },
    onClick(event: MouseEvent) {
      if (event.detail !== 2) run();
    },
  };
}

export function VerdictButton({
  onPress,
  ...rest
}: ComponentProps<typeof Button> & { onPress: () => void }): ReactNode {
  return <Button {...rest} {...labelsOnce(onPress)} />;
}
