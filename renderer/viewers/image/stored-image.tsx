import { clsx } from 'clsx';
import { ImageOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ImageSize } from '#shared/contracts/media/media.ts';
import { causeOfFailure, hrefOf, useCopy } from '../copies.ts';
import { FittedPicture } from './fitted-picture.tsx';
import { sizeOf } from './layer.tsx';
import { fitted, type Size } from './zoom.ts';

interface Props {
  url: string;
  /** An upload needs none. */
  revisionId?: number;
  size?: ImageSize;
  /** Fits it in a box of this many pixels. For images that pass by with every case. */
  box?: Size;
  alt: string;
  className?: string;
}

/** The stored copy of an image, or in its place the reason why it cannot be shown. */
export function StoredImage({ url, revisionId, size = 'screen', box, alt, className }: Props): ReactNode {
  const { facts, error } = useCopy(revisionId, url);
  const [failure, setFailure] = useState<{ href: string; cause: string }>();
  const href = facts && hrefOf(facts.sha256, { size });
  const cause = error ?? (failure?.href === href ? failure?.cause : undefined);
  if (href && !cause) {
    const explain = (): void => void causeOfFailure(href).then((found) => setFailure({ href, cause: found }));
    if (box) {
      const drawn = fitted(sizeOf(facts), box);
      return (
        <FittedPicture
          href={href}
          size={drawn}
          alt={alt}
          style={drawn}
          onError={explain}
          className={className}
        />
      );
    }
    return <img src={href} alt={alt} draggable={false} onError={explain} className={className} />;
  }
  return (
    <span
      role="img"
      aria-label={cause ? `${alt}: ${cause}` : alt}
      title={cause}
      style={box}
      className={clsx('flex items-center justify-center gap-2 text-xs text-muted', className)}
    >
      {cause && <ImageOff />}
      {size !== 'thumbnail' && cause}
    </span>
  );
}
