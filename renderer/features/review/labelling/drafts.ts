import { createValue, currentProjectId, useValue } from '#renderer/app/index.ts';

/** Read before the browser's storage, so that typing goes on when that is full. */
const inMemory = createValue<Record<string, string>>({});

const keyOf = (kind: string, personId: number, name: string): string =>
  `assay.${kind}.${personId}.${currentProjectId()}.${name}`;

const read = (key: string, memory = inMemory.get()): string => memory[key] ?? localStorage.getItem(key) ?? '';

// What another tab types, saves or unticks holds here too.
addEventListener('storage', ({ key, newValue }) => {
  const isOurs = key?.startsWith('assay.draft.') || key?.startsWith('assay.add-as-rule.');
  if (isOurs) inMemory.set({ ...inMemory.get(), [key!]: newValue ?? '' });
});

function write(key: string, text: string): void {
  if (text === read(key)) return;
  inMemory.set({ ...inMemory.get(), [key]: text });
  try {
    if (text === '') localStorage.removeItem(key);
    else localStorage.setItem(key, text);
  } catch {
    // With no room, it lasts as long as the page.
  }
}

export function saveDraft(personId: number, externalId: string, text: string): void {
  write(keyOf('draft', personId, externalId), text);
}

export function draftOf(personId: number, externalId: string): string {
  return read(keyOf('draft', personId, externalId));
}

/** The half-written reason for a case. */
export function useDraft(personId: number, externalId: string): string {
  return read(keyOf('draft', personId, externalId), useValue(inMemory));
}

/** Whether this person's reasons become rules of this rubric. They do until the person says otherwise. */
export function useAddAsRule(personId: number, rubric: string): [boolean, (isOn: boolean) => void] {
  const key = keyOf('add-as-rule', personId, rubric);
  return [read(key, useValue(inMemory)) !== 'off', (isOn) => write(key, isOn ? '' : 'off')];
}
