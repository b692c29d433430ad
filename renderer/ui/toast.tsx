import { clsx } from 'clsx';
import { CircleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { inPlainWords } from '#shared/plain-words.ts';
import { createValue, useValue } from '../app/value.ts';
import { Message } from './message.tsx';

const SHOWN_MS = 4000;
const ERROR_SHOWN_MS = 12_000;
const MOST_SHOWN = 3;

const shown = createValue<{ message: string; isError: boolean }[]>([]);

function show(message: string, isError: boolean): void {
  const added = { message, isError };
  shown.set([...shown.get().filter((other) => other.message !== message), added].slice(-MOST_SHOWN));
  setTimeout(() => dismiss(added), isError ? ERROR_SHOWN_MS : SHOWN_MS);
}

function dismiss(gone: object): void {
  shown.set(shown.get().filter((other) => other !== gone));
}

export function toast(message: string): void {
  show(message, false);
}

export function toastError(error: unknown): void {
  show(inPlainWords(error), true);
}

export function Toasts(): ReactNode {
  return (
    <div aria-live="polite" className="fixed bottom-4 left-4 z-50 flex max-w-md flex-col items-start gap-2">
      {useValue(shown).map((each) => (
        <div
          key={each.message}
          className={clsx('floating flex items-center gap-2 py-1.5 pr-1.5 pl-3', each.isError && 'text-fail')}
        >
          {each.isError && <CircleAlert />}
          <p className="wrap-anywhere">
            <Message>{each.message}</Message>
          </p>
          <button
            type="button"
            aria-label="Dismiss"
            className="button size-6 px-0 text-muted hover:bg-hover"
            onClick={() => dismiss(each)}
          >
            <X className="size-3.5" />
          </button>
        </div>
      ))}
    </div>
  );
}
