import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { type AnyRouter, useRouter } from '@tanstack/react-router';
import { useRef } from 'react';

function pageLoaded(router: AnyRouter): Promise<void> {
  return new Promise((resolve) => {
    if (!router.state.isLoading) return resolve();
    const unsubscribe = router.subscribe('onResolved', () => {
      unsubscribe();
      resolve();
    });
  });
}

/**
 * Work that a person starts. Starting it again with the same input while it runs joins the first
 * run, since a second key press can arrive before the page has drawn its button as busy.
 */
export function useTask<Result, Input = void, Failure = Error>(
  run: (input: Input) => Promise<Result>,
  onSuccess?: (result: Result) => unknown,
): UseMutationResult<Result, Failure, Input> {
  const router = useRouter();
  const running = useRef<{ key: string | undefined; result: Promise<Result> }>(null);

  const mutation = useMutation<Result, Failure, Input>({
    mutationFn: run,
    async onSuccess(result) {
      await onSuccess?.(result);
      // A form that led to another page stays on screen, and so busy, until that page has loaded.
      await pageLoaded(router);
    },
  });

  const mutateAsync: typeof mutation.mutateAsync = (...given) => {
    const key = JSON.stringify(given[0]);
    if (running.current && running.current.key === key) return running.current.result;
    const result = mutation.mutateAsync(...given).finally(() => {
      if (running.current?.result === result) running.current = null;
    });
    running.current = { key, result };
    return result;
  };

  return {
    ...mutation,
    mutateAsync,
    // As with the library's own, a failure is left in `error`.
    mutate: (...given) => void mutateAsync(...given).catch(() => {}),
  };
}
