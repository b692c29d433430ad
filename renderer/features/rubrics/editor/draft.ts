import { useState } from 'react';
import { currentProjectId } from '#renderer/app/index.ts';
import type { RuleBinding } from '#shared/checks/schema.ts';
import type { VersionView } from '#shared/contracts/rubrics/rubrics.ts';
import { traceRules } from '#shared/rules/trace.ts';

export interface DraftRule {
  text: string;
  check?: RuleBinding;
}

export interface Draft {
  slug: string;
  basedOn?: number;
  instructions: string;
  /** One rule to a line. */
  rulesText: string;
  /** The rules as they were when last bound or unbound. Each line takes the check of the one it descends from. */
  known: DraftRule[];
  model: string;
  notes: string;
  current: boolean;
}

/** The API allows a line break inside a rule, which the editor would take for two rules. */
const oneLine = (text: string): string => text.replace(/\s*[\r\n]\s*/g, ' ');

export function rulesOfVersion({ rules, checks }: VersionView): DraftRule[] {
  return rules.map((text) => ({ text: oneLine(text), check: checks.find(({ rule }) => rule === text) }));
}

function draftOf(source: VersionView | undefined): Draft {
  const known = source ? rulesOfVersion(source) : [];
  return {
    slug: source?.slug ?? '',
    basedOn: source?.version,
    instructions: source?.instructions ?? '',
    rulesText: known.map(({ text }) => text).join('\n'),
    known,
    model: source?.model ?? '',
    notes: '',
    current: true,
  };
}

/** Each line as a rule, with its check and the wording that the check was bound to. */
export function rulesOfDraft({ rulesText, known }: Draft): (DraftRule & { origin?: DraftRule })[] {
  const texts = rulesText
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const origins = traceRules(known, texts);
  return texts.map((text, index) => ({ text, check: origins[index]?.check, origin: origins[index] }));
}

interface DraftState {
  draft: Draft;
  change: (fields: Partial<Draft>) => void;
  discard: () => void;
}

/** A version being written. It outlasts a reload, or a look at another page, until it is discarded. */
export function useDraft(source: VersionView | undefined, from: string | undefined): DraftState {
  const storageKey = `assay.rubric-draft ${currentProjectId()} ${source?.slug} ${from}`;
  const [draft, setDraft] = useState(() => {
    const stored = sessionStorage.getItem(storageKey);
    return stored ? (JSON.parse(stored) as Draft) : draftOf(source);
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
