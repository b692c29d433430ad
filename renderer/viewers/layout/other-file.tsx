import { useQuery } from '@tanstack/react-query';
import { File } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatBytes } from '#renderer/ui/index.ts';
import type { MediaFacts } from '#shared/contracts/media/media.ts';
import { hrefOf } from '../copies.ts';
import type { Item } from '../items.ts';
import { PlainText } from '../text/plain-text.tsx';
import { Problem, SaveFile } from './problem.tsx';
import { Titled } from './titled.tsx';

const PREVIEW_BYTES = 32 * 1024;

/** A file that has no viewer of its own. Sound plays, text shows its start, and anything can be saved. */
export function OtherFile({ item }: { item: Item }): ReactNode {
  const { facts, error } = item;
  return (
    <Titled title={item.part.role} note="The judge cannot open files">
      {error ? (
        <Problem item={item} cause={error} className="card" />
      ) : (
        <div className="card divide-y">
          <div className="flex h-12 items-center gap-2.5 px-3">
            <File className="text-muted" />
            <div className="min-w-0 flex-1">
              <p className="truncate font-medium">{facts?.name ?? 'Fetching the file…'}</p>
              <p className="truncate text-xs text-muted">
                {facts && `${formatBytes(facts.bytes)} · ${facts.mediaType}`}
              </p>
            </div>
            {facts && <SaveFile facts={facts} />}
          </div>
          {facts?.kind === 'audio' && (
            <audio controls preload="metadata" src={hrefOf(facts.sha256)} className="w-full p-2" />
          )}
          {facts?.kind === 'text' && <TextPreview facts={facts} />}
        </div>
      )}
    </Titled>
  );
}

function TextPreview({ facts }: { facts: MediaFacts }): ReactNode {
  const href = hrefOf(facts.sha256);
  const { data } = useQuery({
    queryKey: ['text preview', href],
    meta: { live: false },
    gcTime: 0,
    async queryFn({ signal }) {
      const response = await fetch(href, { signal, headers: { range: `bytes=0-${PREVIEW_BYTES - 1}` } });
      return response.ok ? response.text() : 'The file could not be read.';
    },
  });
  return (
    <div tabIndex={0} className="max-h-80 overflow-y-auto px-3 py-2 font-mono text-xs -outline-offset-2">
      {data !== undefined && <PlainText text={data} />}
      {facts.bytes > PREVIEW_BYTES && (
        <p className="mt-2 font-sans text-muted">Only the first {formatBytes(PREVIEW_BYTES)} are shown.</p>
      )}
    </div>
  );
}
