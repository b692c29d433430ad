import { type RefObject, useRef } from 'react';
import { useKeys } from '#renderer/app/index.ts';
import { VIEWER_KEYS } from '../keys.ts';

const LINE_PIXELS = 48;
/** A page keeps its last lines in view. */
const PAGE_SHARE = 0.875;

/** Scrolls a pane by key, wherever the focus is. */
export function useScrollKeys(): RefObject<HTMLDivElement | null> {
  const pane = useRef<HTMLDivElement>(null);
  const byLines = (lines: number) => () => pane.current?.scrollBy(0, lines * LINE_PIXELS);
  const byPages = (pages: number) => () =>
    pane.current?.scrollBy(0, pages * pane.current.clientHeight * PAGE_SHARE);
  useKeys([
    { ...VIEWER_KEYS.down, repeat: true, run: byLines(1) },
    { ...VIEWER_KEYS.up, repeat: true, run: byLines(-1) },
    { ...VIEWER_KEYS.pageDown, repeat: true, run: byPages(1) },
    { ...VIEWER_KEYS.pageUp, repeat: true, run: byPages(-1) },
    { ...VIEWER_KEYS.top, run: () => pane.current?.scrollTo(0, 0) },
    { ...VIEWER_KEYS.bottom, run: () => pane.current?.scrollTo(0, pane.current.scrollHeight) },
  ]);
  return pane;
}
