import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { ApiError, call, useApi } from '#renderer/app/index.ts';
import { Actions, Button, Card, ErrorNote, formatBytes, Progress } from '#renderer/ui/index.ts';
import { listRubrics } from '#shared/contracts/rubrics/rubrics.ts';
import { previewUpload, type Reading } from '#shared/contracts/transfer/transfer.ts';
import { discardDraft, type Draft } from './draft.ts';
import { PlanForm } from './plan-form.tsx';
import { EncodingField } from './reading-fields.tsx';

/** Follows the upload, then shows what importing it would do. */
export function DraftPanel({ draft }: { draft: Draft }): ReactNode {
  const [reading, setReading] = useState<Reading>({});
  const rubrics = useApi(listRubrics);
  const preview = useQuery({
    queryKey: [previewUpload.path, draft.upload, reading],
    queryFn: ({ signal }) => call(previewUpload, { params: { upload: draft.upload }, body: reading, signal }),
    enabled: draft.isSent,
    staleTime: Infinity,
    meta: { live: false },
  });

  if (preview.data && rubrics.data) {
    const slugs = rubrics.data.rubrics.map(({ slug }) => slug);
    return (
      <PlanForm
        key={JSON.stringify(reading)}
        draft={draft}
        preview={preview.data}
        rubrics={slugs}
        onRead={setReading}
      />
    );
  }
  const error = draft.error ?? preview.error ?? rubrics.error;
  const needsEncoding = preview.error instanceof ApiError && preview.error.code === 'encoding';
  const doing = draft.isSent ? 'Reading the first rows' : `Copying ${formatBytes(draft.bytes)}`;
  return (
    <Card className="space-y-4 p-5">
      {error ? (
        <ErrorNote error={error} />
      ) : (
        <>
          <p role="status">{doing}…</p>
          <Progress
            label={doing}
            done={draft.bytesSent}
            total={draft.isSent || draft.bytesSent === 0 ? 0 : draft.bytes}
          />
        </>
      )}
      {needsEncoding && <EncodingField reading={reading} onRead={setReading} />}
      <Actions>
        {preview.error && Object.keys(reading).length > 0 && (
          <Button onClick={() => setReading({})}>Go back</Button>
        )}
        <Button onClick={discardDraft}>{error ? 'Choose other files' : 'Cancel'}</Button>
      </Actions>
    </Card>
  );
}
