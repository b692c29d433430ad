import { clsx } from 'clsx';
import { Download, ExternalLink, FileWarning, RotateCw } from 'lucide-react';
import { type ReactNode, useLayoutEffect } from 'react';
import { call, useCan } from '#renderer/app/index.ts';
import { Button, ButtonLink, toastError } from '#renderer/ui/index.ts';
import { type MediaFacts, retryMedia } from '#shared/contracts/media/media.ts';
import { forgetCopies, hrefOf } from '../copies.ts';
import { unshown } from '../hold.ts';
import { isSpatial, type Item } from '../items.ts';

interface Props {
  item: Item;
  cause: string;
  onRetry?: () => void;
  className?: string;
}

/** Why a part cannot be shown, and what can be done about it. */
export function Problem({ item, cause, onRetry, className }: Props): ReactNode {
  const canFetch = useCan('reviewer');
  const isServersWord = item.error !== undefined && !item.isUnreachable;
  useLayoutEffect(() => {
    if (isServersWord) return undefined;
    unshown.set(item.revisionId);
    return () => unshown.set(null);
  }, [isServersWord, item.revisionId]);

  async function retry(): Promise<void> {
    if (canFetch) await call(retryMedia, { body: { revision: item.revisionId } });
    await forgetCopies(item.revisionId);
    onRetry?.();
  }
  return (
    <div
      data-viewer={isSpatial(item.kind) ? item.kind : undefined}
      data-state="error"
      className={clsx(
        'flex flex-col items-center justify-center-safe gap-3 overflow-auto p-4 text-center',
        className,
      )}
    >
      <FileWarning className="size-5 text-warn" />
      <p role="alert" className="max-w-md wrap-anywhere">
        {/[.?!]$/.test(cause) ? cause : `${cause}.`}
      </p>
      {!item.facts && (
        <p className="line-clamp-2 max-w-md text-xs wrap-anywhere text-muted">{item.part.url}</p>
      )}
      <div className="flex flex-wrap justify-center gap-2">
        <Button size="sm" icon={RotateCw} onClick={() => void retry().catch(toastError)}>
          Retry
        </Button>
        {item.facts && <SaveFile facts={item.facts} />}
        {!item.facts && /^https?:/i.test(item.part.url) && (
          <ButtonLink size="sm" icon={ExternalLink} href={item.part.url} target="_blank" rel="noreferrer">
            Save from its host
          </ButtonLink>
        )}
      </div>
    </div>
  );
}

export function SaveFile({ facts }: { facts: MediaFacts }): ReactNode {
  return (
    <ButtonLink
      size="sm"
      icon={Download}
      download
      href={hrefOf(facts.sha256, { download: facts.name.slice(-255) })}
    >
      Save the file
    </ButtonLink>
  );
}
