import { CheckCheck, CloudOff, Inbox, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { href, useCan, useValue } from '#renderer/app/index.ts';
import { Button, ButtonLink, EmptyState, ErrorNote, formatCount } from '#renderer/ui/index.ts';
import type { QueueChoice, RubricQueues } from '#shared/contracts/review/queues.ts';
import type { Dealer } from './dealer.ts';
import { leftIn } from './sitting.ts';

interface Props {
  dealer: Dealer;
  choice: QueueChoice;
  rubric: RubricQueues;
}

/** Disputes first. Random holds the same cases as Balanced and Newest, so it never follows them. */
function nextQueue({ queues }: RubricQueues, finished: string): RubricQueues['queues'][number] | undefined {
  const names = ['balanced', 'newest'].includes(finished) ? ['adjudication'] : ['adjudication', 'random'];
  return queues.findLast(({ name, left }) => left > 0 && name !== finished && names.includes(name));
}

/** Why a queue may end with fewer cases than the reviewer expects. */
function leftOutOf({ queue, again }: QueueChoice, isAdmin: boolean): string {
  if (queue === 'adjudication' && !isAdmin) return 'Disputes in which you gave a label are left for others. ';
  if (queue === 'filter' && !again) return 'Unless the filter asks for them, labelled cases are left out. ';
  return '';
}

function Message({ dealer, choice, rubric }: Props): ReactNode {
  const sitting = useValue(dealer.sitting);
  const error = useValue(dealer.error);
  const isAdmin = useCan('admin');
  const { counts, skipped, steps } = sitting;
  if (error?.status === 0) {
    return (
      <EmptyState icon={CloudOff} title="Waiting for Assay">
        Your labels are kept in this browser. The queue goes on as soon as Assay is back.
      </EmptyState>
    );
  }
  if (error) return <ErrorNote error={error} className="m-6" />;
  if (!counts || leftIn(sitting)! > counts.withOthers) return null;
  if (rubric.cases === 0) {
    return (
      <EmptyState
        icon={Inbox}
        title="No cases yet"
        action={<ButtonLink to="/">Wire up your product</ButtonLink>}
      >
        Cases appear here as soon as your product logs them under {rubric.slug}.
      </EmptyState>
    );
  }
  const other = nextQueue(rubric, choice.queue);
  const isShared = counts.withOthers > 0;
  return (
    <EmptyState
      icon={isShared ? Users : CheckCheck}
      title={isShared ? 'The rest are with other reviewers' : 'Nothing left in this queue'}
      action={
        <>
          {skipped.length > 0 && (
            <Button onClick={() => dealer.restart()}>
              Review {formatCount(skipped.length, 'skipped case')}
            </Button>
          )}
          {skipped.length === 0 && dealer.revisits && steps.length > 0 && (
            <Button onClick={() => dealer.restart()}>Start again</Button>
          )}
          {other ? (
            <ButtonLink
              variant="primary"
              to={href('/review', {}, { rubric: rubric.slug, queue: other.name })}
            >
              {other.title} queue
            </ButtonLink>
          ) : (
            <ButtonLink variant="primary" to={href('/rubrics/:slug', { slug: rubric.slug })}>
              Run a report
            </ButtonLink>
          )}
        </>
      }
    >
      {isShared
        ? `${formatCount(counts.withOthers, 'case is', 'cases are')} open on another screen, and will come here if left unlabelled.`
        : `${leftOutOf(choice, isAdmin)}New cases appear here by themselves.`}
    </EmptyState>
  );
}

/** What stands in the case's place while there is none. */
export function QueueEnd(props: Props): ReactNode {
  return (
    <div className="flex min-w-0 flex-1 flex-col">
      <Message {...props} />
    </div>
  );
}
