import { type ReactNode, useId } from 'react';
import { href, navigate, useAction, useApi, useSearch } from '#renderer/app/index.ts';
import {
  Actions,
  Button,
  Checkbox,
  ErrorNote,
  Field,
  Form,
  Input,
  Kbd,
  Textarea,
} from '#renderer/ui/index.ts';
import { slug as slugSchema } from '#shared/contracts/values.ts';
import { listModels } from '#shared/contracts/models/models.ts';
import { createVersion, listRubrics, type VersionView } from '#shared/contracts/rubrics/rubrics.ts';
import { LIMITS } from '#shared/limits.ts';
import { ruleKey } from '#shared/rules/trace.ts';
import { rulesOfDraft, useDraft } from './draft.ts';
import { Overtaken } from './overtaken.tsx';
import { RuleChecks } from './rule-checks.tsx';

const GROWING = 'field-sizing-content max-h-[60dvh]';

function useSlugProblem(slug: string, isNew: boolean): string | undefined {
  const { data } = useApi(listRubrics, {}, { enabled: isNew, live: false });
  if (!isNew || slug === '') return undefined;
  if (!slugSchema.safeParse(slug).success) return 'Use only lowercase letters, digits and -.';
  return data?.rubrics.some((rubric) => rubric.slug === slug)
    ? 'This project already has a rubric with this slug.'
    : undefined;
}

function rulesProblem(texts: string[]): string | undefined {
  if (texts.length > LIMITS.rules)
    return `There are ${texts.length} rules, and a rubric holds at most ${LIMITS.rules}.`;
  const long = texts.findIndex((text) => text.length > LIMITS.ruleLength);
  return long === -1 ? undefined : `Rule ${long + 1} has more than ${LIMITS.ruleLength} characters.`;
}

/** Writes the next version of `source`, or with none, a new rubric. */
export function VersionForm({ source }: { source?: VersionView }): ReactNode {
  const { from } = useSearch();
  const { draft, change, discard } = useDraft(source, from);
  const models = useApi(listModels).data?.models ?? [];
  const modelListId = useId();
  const save = useAction(createVersion, ({ slug, version, current }) =>
    leave(href('/rubrics/:slug', { slug }, current ? {} : { version })),
  );
  const isSaving = save.isPending || save.isSuccess;
  const rules = rulesOfDraft(draft);
  const texts = rules.map(({ text }) => text);
  const problems = {
    slug: useSlugProblem(draft.slug, !source && !isSaving),
    rules: rulesProblem(texts),
  };

  function leave(to: string): void {
    discard();
    navigate(to, { replace: true });
  }

  function submit(): void {
    if (problems.slug || problems.rules) return;
    const { slug, instructions, basedOn, model, notes, current } = draft;
    const distinct = new Map(rules.map((rule) => [ruleKey(rule.text), rule]));
    const checks = [...distinct.values()].flatMap(({ text, check }) =>
      check ? [{ ...check, rule: text }] : [],
    );
    save.mutate({
      params: { slug },
      body: { instructions, rules: texts, checks, basedOn, model, notes, current },
    });
  }

  const bind = (field: 'slug' | 'instructions' | 'rulesText' | 'model' | 'notes') => ({
    value: draft[field],
    onChange: (event: { target: { value: string } }) => change({ [field]: event.target.value }),
  });

  return (
    <Form onSubmit={submit} className="space-y-6">
      {!source && (
        <Field
          label="Slug"
          hint="Your product fetches the rubric by this name, which cannot change."
          error={problems.slug}
        >
          <Input
            autoFocus
            required
            placeholder="support-reply"
            maxLength={LIMITS.slugLength}
            className="max-w-xs"
            {...bind('slug')}
          />
        </Field>
      )}
      <Field label="Instructions" hint="What the judge is looking at, and how to read it.">
        <Textarea autoFocus={Boolean(source)} className={`${GROWING} min-h-24`} {...bind('instructions')} />
      </Field>
      <Field
        label="Rules"
        hint={`One per line, each naming one kind of fault. ${texts.length} of ${LIMITS.rules}.`}
        error={problems.rules}
      >
        <Textarea
          className={`${GROWING} min-h-32 leading-6`}
          placeholder="Never promise a refund that the order does not qualify for"
          {...bind('rulesText')}
        />
      </Field>
      {source && !from && !isSaving && <Overtaken draft={draft} current={source} onChange={change} />}
      <RuleChecks rules={rules} known={draft.known} onChange={(known) => change({ known })} />
      <div className="grid grid-cols-[1fr_2fr] gap-4">
        <Field label="Model" hint="Optional. Empty means the default judge.">
          <Input list={modelListId} maxLength={LIMITS.nameLength} {...bind('model')} />
          <datalist id={modelListId}>
            {models.map(({ id }) => (
              <option key={id} value={id} />
            ))}
          </datalist>
        </Field>
        <Field label="Notes" hint="Optional. What changed, and why.">
          <Input {...bind('notes')} />
        </Field>
      </div>
      <div className="sticky bottom-0 -mx-1 space-y-2 border-t bg-canvas px-1 pt-2 pb-3">
        <ErrorNote error={save.error} />
        <Actions>
          {source && (
            <Checkbox
              label="Make current"
              className="mr-auto"
              checked={draft.current}
              onChange={(current) => change({ current })}
            />
          )}
          <Button variant="ghost" onClick={() => leave(source ? `/rubrics/${source.slug}` : '/rubrics')}>
            Cancel
          </Button>
          <Button type="submit" variant="primary" busy={isSaving}>
            {source ? 'Save new version' : 'Create rubric'}
            <Kbd decorative keys="Mod+Enter" className="-mr-1" />
          </Button>
        </Actions>
      </div>
    </Form>
  );
}
