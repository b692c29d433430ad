import type { PageLabel } from '#shared/contracts/review/labels.ts';

/** A label, or the undoing of one, that the server has yet to confirm. */
export interface Letter {
  /** Sorts in the order that letters were written. */
  key: string;
  projectId: number;
  rubric: string;
  label: PageLabel;
  isUndo: boolean;
  /** The rule that the label adds, which its undo takes back. */
  newRule?: string;
  /** Why the server would not take it. */
  refusal?: string;
}

let lastStamp = 0;

// One storage key for each letter, so that two tabs never write over each other's.
const prefixOf = (personId: number): string => `assay.outbox.${personId}.`;

export function nextKey(personId: number, uid: string): string {
  lastStamp = Math.max(Date.now(), lastStamp + 1);
  return `${prefixOf(personId)}${lastStamp}.${uid}`;
}

/** Returns false if the browser has no room, in which case only this page holds the letter. */
export function keep(letter: Letter): boolean {
  const { view } = letter.label;
  const withoutSnapshot = {
    ...letter,
    label: { ...letter.label, view: view && { ...view, snapshot: null } },
  };
  return [letter, withoutSnapshot].some((each) => {
    try {
      localStorage.setItem(letter.key, JSON.stringify(each));
      return true;
    } catch {
      return false;
    }
  });
}

/** The letters that this person's other tabs, open or closed, have not sent. */
export function keptLetters(personId: number, known: readonly Letter[]): Letter[] {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(prefixOf(personId)) && !known.some((letter) => letter.key === key))
    .flatMap((key) => JSON.parse(localStorage.getItem(key) ?? '[]') as Letter);
}
