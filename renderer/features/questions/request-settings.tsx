import { type ReactNode, useState } from 'react';
import { useAction, useApi } from '#renderer/app/index.ts';
import { Checkbox, ErrorNote, Form, FormActions, Note } from '#renderer/ui/index.ts';
import { QUESTION_LIMITS } from '#shared/contracts/questions/questions.ts';
import {
  getRequestSettings,
  type RequestSettings,
  saveRequestSettings,
} from '#shared/contracts/questions/request-log.ts';
import { NumberField } from '../checks/index.ts';

export function RequestSettingsForm({ onClose }: { onClose: () => void }): ReactNode {
  const { data: saved, error } = useApi(getRequestSettings);
  const [changes, setChanges] = useState<Partial<RequestSettings>>({});
  const save = useAction(saveRequestSettings, onClose);
  if (!saved) return <ErrorNote error={error} />;
  const body = { ...saved, ...changes };
  return (
    <Form onSubmit={() => save.mutate({ body })}>
      <Checkbox
        label="Keep what is sent and answered"
        checked={body.keepContent}
        onChange={(keepContent) => setChanges({ ...changes, keepContent })}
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
        onChange={(cacheSeconds = 0) => setChanges({ ...changes, cacheSeconds })}
      />
      <FormActions request={save} onCancel={onClose}>
        Save
      </FormActions>
    </Form>
  );
}
