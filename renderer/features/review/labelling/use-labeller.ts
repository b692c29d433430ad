import { useRef, useState } from 'react';
import { useMe, useProject } from '#renderer/app/index.ts';
import { toast } from '#renderer/ui/index.ts';
import type { CaseContent, CaseView } from '#shared/contracts/cases/cases.ts';
import type { LabelOutcome, PageLabel } from '#shared/contracts/review/labels.ts';
import { LIMITS } from '#shared/limits.ts';
import { ruleKey } from '#shared/rules/trace.ts';
import { post } from '../outbox/outbox.ts';
import type { Letter } from '../outbox/storage.ts';
import { saveDraft } from './drafts.ts';
import type { SeenRules } from './use-rules.ts';

/** What the reviewer decided. */
export type Decision = Pick<PageLabel, 'verdict' | 'reason' | 'rules' | 'addAsRule' | 'view' | 'adjudicates'>;

export type Given = Omit<Letter, 'key' | 'isUndo'> & { personId: number };

export function randomId(): string {
  // crypto.randomUUID is missing from pages served over plain HTTP.
  return crypto.getRandomValues(new BigUint64Array(2)).join('-');
}

/** The rule that the server will add, so that the next case can cite it without waiting. */
function ruleFrom({ addAsRule, reason }: Decision, { texts }: SeenRules): string | undefined {
  const text = reason?.replace(/\s+/g, ' ').trim();
  if (!addAsRule || !text || text.length > LIMITS.ruleLength || texts.length >= LIMITS.rules)
    return undefined;
  return texts.some((rule) => ruleKey(rule) === ruleKey(text)) ? undefined : text;
}

type Give = (content: CaseContent, rules: SeenRules, decision: Decision) => [Given, Promise<LabelOutcome>];

/** Gives labels through the outbox. Each comes back at once, with the promise of its saving. */
export function useGiveLabel(fromQueue: boolean): Give {
  const personId = useMe().id;
  const projectId = useProject().id;
  return ({ externalId, revisionId, rubric }, rules, decision) => {
    const label = {
      ...decision,
      uid: randomId(),
      externalId,
      revisionId,
      rubricVersion: rules.version,
      fromQueue,
      personId,
    };
    const given = { personId, projectId, rubric, label, newRule: ruleFrom(decision, rules) };
    const saved = post(personId, { ...given, isUndo: false }).then((outcome) => {
      const note = outcome!.label.ruleNote;
      if (note) toast(`The label is saved, but no rule was added. ${note}`);
      return outcome!;
    });
    return [{ ...given, label: { ...label, view: undefined } }, saved];
  };
}

/** Withdraws a label, and puts a reason that was typed for it back in its field. */
export async function undoGiven(given: Given): Promise<void> {
  const { externalId, reason, rules } = given.label;
  const undone = post(given.personId, { ...given, isUndo: true });
  if (reason && !rules) saveDraft(given.personId, externalId, reason);
  await undone;
}

export interface Labeller {
  /** On a disputed case, the label settles the dispute. */
  label(shown: CaseView, rules: SeenRules, decision: Decision): void;
  /** Returns the id of the case whose label was undone. */
  undo(): string | undefined;
  /** Changes with each label and each undo. */
  steps: number;
}

/** Labelling in place, on pages that show the verdicts. */
export function useLabeller(): Labeller {
  const give = useGiveLabel(false);
  const given = useRef<Given[]>([]);
  const [steps, setSteps] = useState(0);
  return {
    steps,
    label(shown, rules, decision) {
      const [label] = give(shown, rules, { ...decision, adjudicates: shown.standing === 'disputed' });
      given.current.push(label);
      setSteps(steps + 1);
    },
    undo() {
      const last = given.current.pop();
      if (last) void undoGiven(last);
      setSteps(steps + 1);
      return last?.label.externalId;
    },
  };
}
