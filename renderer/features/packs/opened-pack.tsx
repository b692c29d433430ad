import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { href, Link, navigate, send, useCan, useMe, useTask } from '#renderer/app/index.ts';
import {
  Button,
  Card,
  ErrorNote,
  Field,
  Form,
  formatCount,
  Input,
  Note,
  Progress,
} from '#renderer/ui/index.ts';
import { downloadReturn, type OpenedPackView, UNNAMED_OWNER } from '#shared/contracts/transfer/packs.ts';
import { saveResponse } from '../transfer/download.ts';

function SendBack({ isFinished }: { isFinished: boolean }): ReactNode {
  const me = useMe();
  const [name, setName] = useState(me.name === UNNAMED_OWNER ? '' : me.name);
  const save = useTask(async () => saveResponse(await send(downloadReturn, { query: { reviewer: name } })));
  return (
    <Form className="border-t pt-4" onSubmit={() => save.mutate()}>
      <div className="flex items-end gap-2">
        {me.isOwner && (
          <Field label="Your name, for your labels" className="w-64">
            <Input required value={name} onChange={({ target }) => setName(target.value)} />
          </Field>
        )}
        <Button
          type="submit"
          variant={isFinished ? 'primary' : 'secondary'}
          icon={Download}
          busy={save.isPending}
        >
          Save labels to send back
        </Button>
      </div>
      <ErrorNote error={save.error} />
      {save.isSuccess && (
        <Note role="status">
          Send that file to whoever made the pack. If you label more, save and send it again.
        </Note>
      )}
    </Form>
  );
}

/** The pack that this project was opened from. */
export function OpenedPack({ pack }: { pack: OpenedPackView }): ReactNode {
  const canLabel = useCan('reviewer');
  const isFinished = pack.labelled >= pack.cases - pack.missing;
  return (
    <Card className="space-y-4 p-5">
      <div className="flex items-center gap-6">
        <div className="min-w-0 flex-1">
          <h2 className="text-base font-semibold wrap-anywhere">{pack.name}</h2>
          <p className="text-muted wrap-anywhere">
            From {pack.from}. {formatCount(pack.labelled)} of {formatCount(pack.cases, 'case')} labelled.
          </p>
        </div>
        {canLabel && !isFinished && (
          <Button
            variant="primary"
            autoFocus
            onClick={() => navigate(href('/review', {}, { rubric: pack.rubric }))}
          >
            {pack.labelled > 0 ? 'Go on labelling' : 'Start labelling'}
          </Button>
        )}
      </div>
      <Progress label="Cases labelled" done={pack.labelled} total={pack.cases} />
      {pack.missing > 0 && (
        <Note tone="warn">
          This project lacks {formatCount(pack.missing, 'case')} of the pack. The{' '}
          <Link to="/import" className="link">
            import history
          </Link>{' '}
          lists any that were refused.
        </Note>
      )}
      {canLabel && pack.labelled > 0 && <SendBack isFinished={isFinished} />}
    </Card>
  );
}
