import { createValue } from '../value.ts';

const STORED = 'assay.project';

const idIn = (storage: Storage): number | null => Number(storage.getItem(STORED)) || null;

/** Each window keeps its own project. Null until it has chosen one. */
export const openProject = createValue(idIn(sessionStorage));

export function currentProjectId(): number | null {
  return openProject.get();
}

/** The project that any window chose last, which a new window starts on. */
export function lastProjectId(): number | null {
  return idIn(localStorage);
}

export function selectProject(id: number | null): void {
  sessionStorage.setItem(STORED, String(id ?? ''));
  if (id !== null) localStorage.setItem(STORED, String(id));
  openProject.set(id);
}
