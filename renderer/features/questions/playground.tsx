import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction, useKeys } from '#renderer/app/index.ts';
import {
  Button,
  Card,
  CopyButton,
  ErrorNote,
  Field,
  formatCost,
  formatCount,
  Select,
  Textarea,
} from '#renderer/ui/index.ts';
import { evaluate } from '#shared/contracts/questions/questions.ts';
import { stringifyJson } from '#shared/json/text.ts';
import { AnswerBars } from './answer-bars.tsx';
import { type Draft, repeatIn, stateText, toQuestion } from './draft.ts';
import { ImagePicker } from './image-picker.tsx';
import { ASK } from './keys.ts';
import { QuestionFields } from './question-fields.tsx';
import { useDraft } from './use-draft.ts';

/** The same route, with the state sent as it was typed. */
const evaluateTyped = { ...evaluate, verbatim: ['state'] };

function asCurl(json: string): string {
  const headers = '-H "Authorization: Bearer $ASSAY_API_KEY" -H "Content-Type: application/json"';
  return `curl ${location.origin}${evaluate.path} ${headers} -d '${json.replaceAll("'", String.raw`'\''`)}'`;
}

export function Playground({ models }: { models: string[] }): ReactNode {
  const [{ state, images, questions }, setDraft] = useDraft();
  const [added, setAdded] = useState<number>();
  const [chosen, setChosen] = useState<string>();
  const asking = useAction(evaluateTyped);
  const model = chosen ?? models[0] ?? 'judge';
  const body = {
    model,
    state: stateText(state),
    images: images.length > 0 ? images.map(({ url }) => url) : undefined,
    questions: Object.fromEntries(questions.map((each) => [each.name, toQuestion(each)])),
  };
  const repeat = repeatIn(questions);
  const canAsk = models.length > 0 && !repeat;

  function update(change: (draft: Draft) => Partial<Draft>): void {
    setDraft((draft) => ({ ...draft, ...change(draft) }));
    asking.reset();
  }
  const edit = (fields: Partial<Draft>): void => update(() => fields);
  function add(): void {
    const name = `question_${questions.length + 1}`;
    edit({ questions: [...questions, { name, type: 'boolean', instructions: '', lines: '' }] });
    setAdded(questions.length);
  }
  const ask = (): void => asking.mutate({ body });
  useKeys([{ ...ASK, inFields: true, enabled: canAsk && !asking.isPending, run: ask }]);
  const { data } = asking;

  return (
    <div className="space-y-4">
      <Field label="State" hint="Text, or JSON.">
        <Textarea rows={4} value={state} onChange={({ target }) => edit({ state: target.value })} />
      </Field>
      <ImagePicker
        images={images}
        onChange={(change) => update((draft) => ({ images: change(draft.images) }))}
      />
      <div className="flex items-center gap-2">
        <Button variant="primary" action={ASK.id} disabled={!canAsk} busy={asking.isPending} onClick={ask}>
          Ask
        </Button>
        {models.length > 0 && (
          <Select aria-label="Model" value={model} onChange={({ target }) => setChosen(target.value)}>
            {models.map((id) => (
              <option key={id}>{id}</option>
            ))}
          </Select>
        )}
        <p role="status" className="mr-auto pl-2 text-muted">
          {data &&
            `${data.model} · ${data.cached ? 'from the cache' : formatCount(data.usage.inputTokens + data.usage.outputTokens, 'token')} · ${formatCost(data.costMicros)}`}
        </p>
        <span className="text-muted">As curl</span>
        <CopyButton text={asCurl(stringifyJson(body, evaluateTyped.verbatim))} />
      </div>
      <ErrorNote error={repeat ?? asking.error} />
      <Card className="divide-y">
        {questions.map((question, index) => (
          <div key={index} className="grid grid-cols-[3fr_2fr] gap-8 p-4">
            <QuestionFields
              value={question}
              place={index + 1}
              isNew={index === added}
              onChange={(next) => edit({ questions: questions.with(index, next) })}
              onRemove={() => edit({ questions: questions.toSpliced(index, 1) })}
            />
            <AnswerBars answer={data?.answers[question.name]} question={toQuestion(question)} />
          </div>
        ))}
        <div className="p-2">
          <Button variant="ghost" icon={Plus} onClick={add}>
            Add a question
          </Button>
        </div>
      </Card>
    </div>
  );
}
