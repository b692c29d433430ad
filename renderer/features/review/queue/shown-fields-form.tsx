import { type ReactNode, useState } from 'react';
import { useSave } from '#renderer/app/index.ts';
import { Field, Form, FormActions, Textarea } from '#renderer/ui/index.ts';
import { type RubricQueues, setShownFields } from '#shared/contracts/review/queues.ts';

export function ShownFieldsForm({ rubric, onDone }: { rubric: RubricQueues; onDone: () => void }): ReactNode {
  const [text, setText] = useState(rubric.shownFields.join('\n'));
  const save = useSave(setShownFields, { fields: rubric.shownFields }, { onSuccess: onDone });
  const fields = text.split('\n').filter((line) => line.trim() !== '');
  return (
    <Form onSubmit={() => save.mutate({ params: { slug: rubric.slug }, body: { fields } })}>
      <Field
        label="Fields"
        hint="One to a line, such as context.locale. An ending is enough where it is unique."
      >
        <Textarea
          rows={5}
          className="font-mono text-xs"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </Field>
      <FormActions request={save} onCancel={onDone}>
        Save
      </FormActions>
    </Form>
  );
}
