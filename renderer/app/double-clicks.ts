/**
 * Makes a double click act once. Its second click would press the button again, or whatever the
 * first one put under the pointer: the backdrop of a new dialog, or the next row's Delete.
 * A control that steps through something, such as Next, opts out with `data-repeats`.
 */
export function ignoreRepeatedClicks(): void {
  let firstPressed: Element | null = null;

  function onClick(event: MouseEvent): void {
    const stepper = event.target instanceof Element ? event.target.closest('[data-repeats]') : null;
    const isRepeat = event.detail > 1;
    if (!isRepeat) firstPressed = stepper;
    else if (!stepper || stepper !== firstPressed) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  addEventListener('click', onClick, { capture: true });
}
