import { Sparkles } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { call, navigate, useTask } from '#renderer/app/index.ts';
import { Actions, Button, Dialog, ErrorNote, Form, Progress } from '#renderer/ui/index.ts';
import type { ReportPair } from '#shared/contracts/reports/comparisons.ts';
import { suggestVersion } from '#shared/contracts/reports/insights.ts';
import { comparisonPath } from '../parts/paths.ts';

interface Props {
  slug: string;
  version: number;
}

/** Closing it cancels the model's call. */
function Drafting({ onClose, ...params }: Props & { onClose: () => void }): ReactNode {
  const cancel = useRef<AbortController>(undefined);
  useEffect(() => () => cancel.current?.abort(), []);
  function suggest(): Promise<ReportPair> {
    cancel.current = new AbortController();
    return call(suggestVersion, { params, signal: cancel.current.signal });
  }
  const draft = useTask(suggest, (pair) => navigate(comparisonPath(pair)));
  return (
    <Form onSubmit={() => draft.mutate()}>
      <ol className="list-decimal space-y-1 pl-5 text-muted">
        <li>
          The judge model reads misses and false alarms from half of the labelled cases, with the reviewers’
          reasons.
        </li>
        <li>It drafts a version that adds, merges and rewords rules.</li>
        <li>The draft and version {params.version} both regrade the other half, and you get the verdict.</li>
      </ol>
      {draft.isPending && <Progress label="Drafting" done={0} total={0} />}
      <ErrorNote error={draft.error} />
      <Actions>
        <Button onClick={onClose}>Cancel</Button>
        <Button autoFocus type="submit" variant="primary" busy={draft.isPending}>
          Draft and measure
        </Button>
      </Actions>
    </Form>
  );
}

export function SuggestButton(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button size="sm" icon={Sparkles} onClick={() => setOpen(true)}>
        Suggest a better version
      </Button>
      <Dialog
        open={isOpen}
        onClose={close}
        title="Suggest a better version"
        description="Nothing changes for your product unless you make the draft current."
      >
        <Drafting {...props} onClose={close} />
      </Dialog>
    </>
  );
}
