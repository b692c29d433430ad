import { useState } from 'react';

interface Work<Value> {
  draft: Value;
  /** What was saved when the first change was made. */
  base: Value;
}

/** Unsaved work outlives a visit to another page, and closing the window asks first. */
const unsaved = new Map<string, Work<unknown>>();

addEventListener('beforeunload', (event) => {
  if (unsaved.size > 0) event.preventDefault();
});

interface Draft<Value> extends Work<Value> {
  change: (fields: Partial<Value>) => void;
  setBase: (base: Value) => void;
  discard: () => void;
}

/** Until something is changed, the draft follows what is saved. */
export function useDraft<Value>(key: string, saved: Value): Draft<Value> {
  const untouched = { draft: saved, base: saved };
  const kept = (): Work<Value> | undefined => unsaved.get(key) as Work<Value> | undefined;
  const [work, setWork] = useState(kept);

  function update(change: (current: Work<Value>) => Work<Value>): void {
    const next = change(kept() ?? untouched);
    unsaved.set(key, next);
    setWork(next);
  }
  return {
    ...(work ?? untouched),
    change: (fields) => update(({ draft, base }) => ({ draft: { ...draft, ...fields }, base })),
    setBase: (base) => update(({ draft }) => ({ draft, base })),
    discard: () => unsaved.delete(key),
  };
}
