import { useState } from 'react';
import { currentProjectId } from '#renderer/app/index.ts';
import type { VersionView } from '#shared/contracts/rubrics/rubrics.ts';
import { mergeEdits } from '#shared/merge-edits.ts';
import { type BoundRule, boundRulesOf, type VersionContent } from '#shared/rules/changes.ts';
import { traceRules } from '#shared/rules/trace.ts';

export interface Draft {
  slug: string;
  basedOn?: number;
  /** The version that was current when the draft began, or when its writer last saw the changes. */
  seen?: VersionView;
  instructions: string;
  /** One rule to a line. */
  rulesText: string;
  /** The rules as they were when last bound or unbound. Each line takes the check of the one it descends from. */
  known: BoundRule[];
  model: string;
  notes: string;
  current: boolean;
}

interface Edited {
  instructions: string;
  model: string;
  rules: BoundRule[];
}

/** The API allows a line break inside a rule, which the editor would take for two rules. */
const oneLine = (text: string): string => text.replace(/\s*[\r\n]\s*/g, ' ');

function editedOf(version: VersionView): Edited {
  const rules = boundRulesOf(version).map(({ text, check }) => ({ text: oneLine(text), check }));
  return { instructions: version.instructions, model: version.model ?? '', rules };
}

function fieldsOf({ rules, ...rest }: Edited): Pick<Draft, 'instructions' | 'model' | 'rulesText' | 'known'> {
  return { ...rest, rulesText: rules.map(({ text }) => text).join('\n'), known: rules };
}

export function draftOf(source?: VersionView, seen?: VersionView): Draft {
  const edited = source ? editedOf(source) : { instructions: '', model: '', rules: [] };
  const slug = source?.slug ?? '';
  return { slug, basedOn: source?.version, seen, notes: '', current: true, ...fieldsOf(edited) };
}

/** Each line as a rule, with its check and the wording that the check was bound to. */
export function rulesOfDraft({ rulesText, known }: Draft): (BoundRule & { origin?: BoundRule })[] {
  const texts = rulesText
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const origins = traceRules(known, texts);
  return texts.map((text, index) => ({ text, check: origins[index]?.check, origin: origins[index] }));
}

/** What saving the draft would store. */
export function contentOf(draft: Draft): VersionContent {
  const rules = rulesOfDraft(draft);
  return {
    instructions: draft.instructions,
    model: draft.model.trim() || null,
    rules: rules.map(({ text }) => text),
    checks: rules.flatMap(({ text, check }) => (check ? [{ ...check, rule: text }] : [])),
  };
}

/** The draft's fields, with what changed from `base` to `theirs` applied to them. */
export function withTheirChanges(draft: Draft, base: VersionView, theirs: VersionView): Partial<Draft> {
  const rules = rulesOfDraft(draft).map(({ text, check }) => ({ text, check }));
  const mine = { instructions: draft.instructions, model: draft.model, rules };
  return {
    ...fieldsOf(mergeEdits(editedOf(base), mine, editedOf(theirs))),
    basedOn: draft.basedOn === base.version ? theirs.version : draft.basedOn,
  };
}

interface DraftState {
  draft: Draft;
  change: (fields: Partial<Draft>) => void;
  discard: () => void;
}

/** A version being written. It outlasts a reload, or a look at another page, until it is discarded. */
export function useDraft(initial: Draft, from: string | undefined): DraftState {
  const storageKey = `assay.rubric-draft ${currentProjectId()} ${initial.slug || undefined} ${from}`;
  const [draft, setDraft] = useState(() => {
    const stored = JSON.parse(sessionStorage.getItem(storageKey) ?? '{}') as Partial<Draft>;
    return { ...initial, ...stored };
  });
  return {
    draft,
    change(fields) {
      const next = { ...draft, ...fields };
      setDraft(next);
      sessionStorage.setItem(storageKey, JSON.stringify(next));
    },
    discard: () => sessionStorage.removeItem(storageKey),
  };
}
