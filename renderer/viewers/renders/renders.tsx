import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCan } from '#renderer/app/index.ts';
import { IconButton, toastError } from '#renderer/ui/index.ts';
import type { CaseContent } from '#shared/contracts/cases/cases.ts';
import { StoredImage } from '../image/stored-image.tsx';
import type { Item } from '../items.ts';
import { Titled } from '../layout/titled.tsx';
import { AddRenders } from './add-renders.tsx';
import { setRenders, unseenIn, useRenders } from './make-renders.ts';

const RENDER_BOX = { width: 78, height: 78 };

/** The pictures made for the judge, or the offer to make them. */
export function Renders({ content, items }: { content: CaseContent; items: readonly Item[] }): ReactNode {
  const renders = useRenders(content);
  const canEdit = useCan('reviewer');
  if (renders.length === 0) {
    return (
      unseenIn(content, items).length > 0 && (
        <div className="pt-2">
          <AddRenders cases={[content]} />
        </div>
      )
    );
  }
  const remove = (): void => void setRenders(content.revisionId, []).catch(toastError);
  return (
    <Titled
      title="Renders for the judge"
      controls={canEdit && <IconButton icon={Trash2} label="Remove the renders" onClick={remove} />}
    >
      <div className="flex flex-wrap gap-1.5">
        {renders.map(({ url, role }, place) => (
          <div
            key={place}
            className="grid size-20 place-items-center overflow-hidden rounded-md border bg-sunken"
          >
            <StoredImage
              url={url}
              revisionId={content.revisionId}
              size="thumbnail"
              box={RENDER_BOX}
              alt={role}
            />
          </div>
        ))}
      </div>
    </Titled>
  );
}
