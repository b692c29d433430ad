import type { ReactNode } from 'react';
import { Kbd } from '#renderer/ui/index.ts';
import { StoredImage } from '../image/stored-image.tsx';
import { framesOf, type Item } from '../items.ts';
import { VIDEO_KEYS } from '../keys.ts';

const FRAME_BOX = { width: 94, height: 48 };

interface StripProps {
  item: Item;
  /** The frame that is shown in place of the video. */
  chosen?: number;
  onChoose: (frame: number | undefined) => void;
}

export function FrameStrip({ item, chosen, onChoose }: StripProps): ReactNode {
  return (
    <div className="flex shrink-0 items-center gap-1.5 border-t bg-surface p-1.5 pr-2.5">
      {framesOf(item).map((url, place) => (
        <button
          key={place}
          type="button"
          aria-pressed={place === chosen}
          onClick={() => onChoose(place === chosen ? undefined : place)}
          className="h-12.5 min-w-8 overflow-hidden rounded border bg-sunken aria-pressed:border-accent aria-pressed:ring-1 aria-pressed:ring-accent"
        >
          <StoredImage
            url={url}
            revisionId={item.revisionId}
            size="thumbnail"
            box={FRAME_BOX}
            alt={`Frame ${place + 1}`}
            className="mx-auto max-w-full object-contain"
          />
        </button>
      ))}
      <span className="min-w-0 flex-1 truncate text-right text-xs text-faint">
        <span className="@max-sm:sr-only">The judge's frames</span> <Kbd action={VIDEO_KEYS.frames.id} />
      </span>
    </div>
  );
}

/** The frames in all the room there is, for a video that cannot be played. */
export function FrameGrid({ item }: { item: Item }): ReactNode {
  return (
    <div className="grid min-h-0 flex-[3] auto-rows-fr grid-cols-[repeat(auto-fit,minmax(30%,1fr))] gap-1.5 border-t bg-surface p-1.5">
      {framesOf(item).map((url, place) => (
        <StoredImage
          key={place}
          url={url}
          revisionId={item.revisionId}
          alt={`Frame ${place + 1}`}
          className="size-full min-h-0 object-contain"
        />
      ))}
    </div>
  );
}
