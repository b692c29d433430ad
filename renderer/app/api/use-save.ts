import { useState } from 'react';
import type { Contract } from '#shared/contracts/route.ts';
import { CHANGED_MEANWHILE, fingerprint } from '#shared/starting-point.ts';
import type { Answer, Input } from './client.ts';
import { useAction } from './hooks.ts';

/** A save that was refused, since someone else had saved first. */
export interface Conflict<Saved> {
  base: Saved;
  theirs: Saved;
  /** Takes their work as seen, so that the next save goes through. */
  accept: () => void;
}

interface Options<Route, Saved> {
  onSuccess?: (answer: Answer<Route>) => void;
  /** For a draft that outlives its page, and so keeps its own starting point. */
  start?: { value: Saved; set: (value: Saved) => void };
}

type Saving<Route extends Contract, Saved> = ReturnType<typeof useAction<Route>> & {
  conflict: Conflict<Saved> | undefined;
};

/**
 * `useAction` for an editor. `saved` is the edited fields as the server has them now, from a live
 * query, or null for a new thing. Each save says what the editor began from: see `refuseIfChanged`.
 */
export function useSave<Route extends Contract, Saved>(
  route: Route,
  saved: Saved,
  { onSuccess, start }: Options<Route, Saved> = {},
): Saving<Route, Saved> {
  const action = useAction(route, onSuccess);
  const [opened, setOpened] = useState(saved);
  const { value: base, set: setBase } = start ?? { value: opened, set: setOpened };

  // An editor that stays open goes on from its own save.
  const [lastSave, setLastSave] = useState(0);
  if (action.isSuccess && action.submittedAt !== lastSave) {
    setLastSave(action.submittedAt);
    setOpened(saved);
  }

  const withStart = (input: Input<Route> | undefined): Input<Route> =>
    ({
      ...input,
      body: { ...(input?.body as object | undefined), startedFrom: fingerprint(base) },
    }) as Input<Route>;

  function accept(): void {
    setBase(saved);
    action.reset();
  }

  const isConflict = action.error?.code === CHANGED_MEANWHILE && fingerprint(base) !== fingerprint(saved);
  return {
    ...action,
    mutate: (input, ...options) => action.mutate(withStart(input), ...options),
    mutateAsync: (input, ...options) => action.mutateAsync(withStart(input), ...options),
    conflict: isConflict ? { base, theirs: saved, accept } : undefined,
  };
}
