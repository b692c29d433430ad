/** A hidden tab paints nothing, so the wait ends after this long. */
const PATIENCE_MS = 100;

/** Runs work once the next frame is on screen, so that a key's result does not wait for it. */
export function afterPaint(work: () => void): void {
  const frame = requestAnimationFrame(() => {
    clearTimeout(timer);
    setTimeout(work);
  });
  const timer = setTimeout(() => {
    cancelAnimationFrame(frame);
    work();
  }, PATIENCE_MS);
}
