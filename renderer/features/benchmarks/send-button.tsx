import { Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { href, navigate, useAction, useCan, useKeys } from '#renderer/app/index.ts';
import { Button, toast, toastError } from '#renderer/ui/index.ts';
import { sendFindingsToReview } from '#shared/contracts/benchmarks/benchmarks.ts';
import { describeSent } from '../suites/index.ts';
import { KEYS } from './keys.ts';

export function SendButton({ benchmarkId, recordId }: { benchmarkId: string; recordId?: string }): ReactNode {
  const isAdmin = useCan('admin');
  const action = useAction(sendFindingsToReview, (sent) => {
    toast(describeSent(sent, 'finding'));
    navigate(href('/cases', {}, { rubric: sent.rubric }));
  });
  const send = (): void =>
    action.mutate({ params: { benchmarkId }, body: { recordId } }, { onError: toastError });
  useKeys([{ ...KEYS.send, enabled: isAdmin, run: send }]);
  return (
    isAdmin && (
      <Button icon={Send} action={KEYS.send.id} busy={action.isPending} onClick={send}>
        Send findings to review
      </Button>
    )
  );
}
