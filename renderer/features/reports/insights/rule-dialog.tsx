import { type ReactNode, useState } from 'react';
import { navigate, useSave } from '#renderer/app/index.ts';
import { Checkbox, Dialog, Field, Form, FormActions, Textarea, toast } from '#renderer/ui/index.ts';
import { type LedgerEntry, reviseRule } from '#shared/contracts/reports/insights.ts';
import { rubricPath } from '../parts/paths.ts';

export interface RuleEdit {
  /** The rule's number holds only in this version, and the page may move on to a newer one. */
  version: number;
  rule: LedgerEntry;
  retires: boolean;
}

interface Props {
  slug: string;
  currentVersion: number;
  edit: RuleEdit;
  onClose: () => void;
}

export function RuleDialog({
  slug,
  currentVersion,
  edit: { version, rule, retires },
  onClose,
}: Props): ReactNode {
  const [text, setText] = useState(rule.text);
  const [current, setCurrent] = useState(false);
  const save = useSave(
    reviseRule,
    { currentVersion },
    {
      onSuccess(saved) {
        toast(`Saved as version ${saved.version}`);
        onClose();
        navigate(rubricPath(slug, saved.version));
      },
    },
  );
  const submit = (): void =>
    save.mutate({
      params: { slug, version },
      body: { rule: rule.number, text: retires ? null : text, current },
    });

  return (
    <Dialog
      open
      onClose={onClose}
      title={`${retires ? 'Retire' : 'Reword'} rule ${rule.number}`}
      description={`This saves a new version, which you can compare with version ${version} before it goes live.`}
    >
      <Form onSubmit={submit}>
        {retires ? (
          <p dir="auto" className="rounded-md bg-sunken px-3 py-2 wrap-anywhere">
            {rule.text}
          </p>
        ) : (
          <Field label="Rule" hint={rule.bound && 'Its check stays as it is.'}>
            <Textarea
              autoFocus
              required
              rows={3}
              value={text}
              onChange={(event) => setText(event.target.value)}
            />
          </Field>
        )}
        <Checkbox label="Make current" checked={current} onChange={setCurrent} />
        <FormActions request={save} onCancel={onClose} disabled={!retires && text.trim() === rule.text}>
          Save new version
        </FormActions>
      </Form>
    </Dialog>
  );
}
