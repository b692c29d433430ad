import { Eye } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { flushSync } from 'react-dom';
import { KeyButton } from '#renderer/ui/index.ts';
import type { FieldValue } from '#shared/domain/fields.ts';
import { VIEWER_KEYS } from '../keys.ts';
import { FieldList } from './field-list.tsx';
import { Titled } from './titled.tsx';

export interface FoldedContext {
  onUnfold: () => void;
  /** The fields that may be seen meanwhile. */
  shown: readonly [name: string, value: FieldValue][];
}

/** A case's context, which may give away a score, so that a blind queue keeps it folded. */
export function Context({ folded, children }: { folded?: FoldedContext; children: ReactNode }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  function unfold(): void {
    flushSync(folded!.onUnfold);
    // Below a long case, the label would record a look at something that never came into sight.
    box.current?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <div ref={box} className="mt-4 border-t border-dashed border-line-strong pt-2 pb-2">
      {folded ? (
        <Titled
          title="Context"
          note="It may hold a score, so your label records if you open it"
          controls={
            <KeyButton shortcut={VIEWER_KEYS.context} size="sm" variant="ghost" icon={Eye} onClick={unfold}>
              Unfold
            </KeyButton>
          }
        >
          {folded.shown.length > 0 && <FieldList fields={folded.shown} />}
        </Titled>
      ) : (
        <Titled title="Context" note="Never shown to the judge">
          {children}
        </Titled>
      )}
    </div>
  );
}
