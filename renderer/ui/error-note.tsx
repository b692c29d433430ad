import type { ReactNode } from 'react';
import { inPlainWords } from '#shared/plain-words.ts';
import { Note } from './note.tsx';

/** Draws nothing while there is no error. */
export function ErrorNote({ error, className }: { error: unknown; className?: string }): ReactNode {
  if (!error) return null;
  return (
    <Note tone="fail" role="alert" className={className}>
      {inPlainWords(error)}
    </Note>
  );
}
