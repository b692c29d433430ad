import { ImagePlus, X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { call, urlOf, useTask } from '#renderer/app/index.ts';
import { Button, ErrorNote, IconButton } from '#renderer/ui/index.ts';
import { readMedia, uploadMedia } from '#shared/contracts/media/media.ts';
import { LIMITS } from '#shared/limits.ts';
import type { DraftImage } from './draft.ts';

interface Props {
  images: DraftImage[];
  /** Takes a change, since the list may have moved on by the time an upload ends. */
  onChange: (change: (images: DraftImage[]) => DraftImage[]) => void;
}

export function ImagePicker({ images, onChange }: Props): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const upload = useTask(async (files: File[]) => {
    if (images.length + files.length > LIMITS.images)
      throw new Error(`A call may have at most ${LIMITS.images} images.`);
    for (const file of files) {
      const { url, mediaType } = await call(uploadMedia, { query: { name: file.name }, body: file });
      if (!mediaType.startsWith('image/')) throw new Error(`${file.name} is not an image.`);
      onChange((current) => [...current, { name: file.name, url }]);
    }
  });
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        {images.map(({ name, url }, index) => (
          <div key={index} className="card flex items-start gap-1 p-1">
            <img
              alt={name}
              className="h-16 max-w-32 rounded object-contain"
              src={urlOf(readMedia, { query: { url, size: 'thumbnail' } })}
            />
            <IconButton
              icon={X}
              label={`Remove ${name}`}
              onClick={() => onChange((current) => current.toSpliced(index, 1))}
            />
          </div>
        ))}
        <Button
          variant="ghost"
          icon={ImagePlus}
          disabled={images.length >= LIMITS.images}
          busy={upload.isPending}
          onClick={() => picker.current?.click()}
        >
          Add images
        </Button>
        <input
          ref={picker}
          hidden
          multiple
          type="file"
          accept="image/*"
          onChange={({ target }) => {
            upload.mutate(Array.from(target.files ?? []));
            target.value = '';
          }}
        />
      </div>
      <ErrorNote error={upload.error} />
    </>
  );
}
