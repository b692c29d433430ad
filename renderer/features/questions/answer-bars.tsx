import { Fragment, type ReactNode } from 'react';
import { formatPercent, Progress } from '#renderer/ui/index.ts';
import type { TypedAnswer, TypedQuestion } from '#shared/contracts/questions/questions.ts';

const SOURCES = { logprobs: 'From log-probabilities', stated: 'As the model stated' };

function optionsOf({ type, criteria }: TypedQuestion): string[] {
  if (type === 'boolean') return ['yes', 'no'];
  return type === 'choice' ? Object.keys(criteria) : (criteria as string[]);
}

function headline(answer: TypedAnswer, options: string[]): string {
  if (answer.type === 'boolean') return answer.probability >= 0.5 ? 'Yes' : 'No';
  return answer.type === 'choice'
    ? answer.choice
    : `${answer.score.toFixed(2)} from 0 to ${options.length - 1}`;
}

/** Each option's probability, with empty bars until there is an answer. */
export function AnswerBars({
  question,
  answer,
}: {
  question: TypedQuestion;
  answer?: TypedAnswer;
}): ReactNode {
  const options = optionsOf(question);
  const chances: Record<string, number> | undefined =
    answer?.type === 'boolean'
      ? { yes: answer.probability, no: 1 - answer.probability }
      : answer?.probabilities;
  return (
    <div className="min-w-0">
      <div className="flex h-8 items-center justify-between gap-3">
        {answer ? (
          <span className="truncate text-base font-semibold">{headline(answer, options)}</span>
        ) : (
          <span className="text-muted">Not asked yet</span>
        )}
        <span className="shrink-0 text-xs text-muted">{answer && SOURCES[answer.source]}</span>
      </div>
      <div className="grid grid-cols-[5.5rem_1fr_2.5rem] items-center gap-x-3 gap-y-1">
        {options.map((option, index) => (
          <Fragment key={index}>
            <span className="truncate text-muted">{option}</span>
            <Progress label={`Probability of ${option}`} done={chances?.[option] ?? 0} total={1} />
            <span className="text-right">{formatPercent(chances?.[option])}</span>
          </Fragment>
        ))}
      </div>
    </div>
  );
}
