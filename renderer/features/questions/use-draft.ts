import { type Dispatch, type SetStateAction, useEffect, useState } from 'react';
import { currentProjectId, useMe } from '#renderer/app/index.ts';
import { type Draft, EXAMPLE } from './draft.ts';

/** What is typed in the playground. It outlasts a reload, or a look at another page. */
export function useDraft(): [Draft, Dispatch<SetStateAction<Draft>>] {
  const key = `assay.playground.${useMe().id}.${currentProjectId()}`;
  const [draft, setDraft] = useState(
    () => (JSON.parse(sessionStorage.getItem(key) ?? 'null') as Draft | null) ?? EXAMPLE,
  );
  useEffect(() => {
    try {
      sessionStorage.setItem(key, JSON.stringify(draft));
    } catch {
      // With no room, it lasts as long as it is on screen.
    }
  }, [key, draft]);
  return [draft, setDraft];
}
