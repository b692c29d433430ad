import { type ReactNode, useState } from 'react';
import { useApi, useSave } from '#renderer/app/index.ts';
import { Checkbox, ErrorNote, Form, FormActions, Note } from '#renderer/ui/index.ts';
import { QUESTION_LIMITS } from '#shared/contracts/questions/questions.ts';
import {
  getRequestSettings,
  type RequestSettings,
  saveRequestSettings,
} from '#shared/contracts/questions/request-log.ts';
import { mergeEdits } from '#shared/merge-edits.ts';
import { NumberField } from '../checks/index.ts';

export function RequestSettingsForm({ onClose }: { onClose: () => void }): ReactNode {
  const { data, error } = useApi(getRequestSettings);
  return data ? <Fields saved={data} onClose={onClose} /> : <ErrorNote error={error} />;
}

function Fields({ saved, onClose }: { saved: RequestSettings; onClose: () => void }): ReactNode {
  const [body, setBody] = useState(saved);
  const save = useSave(saveRequestSettings, saved, { onSuccess: onClose });
  return (
    <Form onSubmit={() => save.mutate({ body })}>
      <Checkbox
        label="Keep what is sent and answered"
        checked={body.keepContent}
        onChange={(keepContent) => setBody({ ...body, keepContent })}
      />
      {saved.keepContent && !body.keepContent && (
        <Note tone="warn">Saving erases the content that was kept.</Note>
      )}
      <NumberField
        label="Default cache window in seconds"
        hint="For evaluation calls that send no x-roar-cache-ttl header."
        placeholder="Off"
        max={QUESTION_LIMITS.cacheSeconds}
        value={body.cacheSeconds || undefined}
        onChange={(cacheSeconds = 0) => setBody({ ...body, cacheSeconds })}
      />
      <FormActions
        request={save}
        onCancel={onClose}
        onMerge={(base, theirs) => setBody(mergeEdits(base, body, theirs))}
      >
        Save
      </FormActions>
    </Form>
  );
}
