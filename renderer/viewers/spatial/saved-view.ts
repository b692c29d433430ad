import { type Dispatch, type SetStateAction, useState } from 'react';
import type { ViewState } from '#shared/contracts/review/views.ts';
import { type Camera, zoom } from './camera.ts';

export function saveView(camera: Camera | null, settings: ViewState): ViewState {
  if (!camera) return settings;
  return { ...settings, camera: [camera.yaw, camera.pitch, camera.zoom, ...camera.target] };
}

export function savedCamera({ camera }: ViewState): Camera | null {
  if (!Array.isArray(camera)) return null;
  const [yaw = 0, pitch = 0, factor = 1, x = 0, y = 0, z = 0] = camera;
  return zoom({ yaw, pitch, zoom: 1, target: [x, y, z] }, factor);
}

/** A saved view may have been imported, so a value of the wrong type is left at its default. */
export function savedSettings<Settings extends ViewState>(state: ViewState, defaults: Settings): Settings {
  const entries = Object.entries(defaults).map(([name, value]) => [
    name,
    typeof state[name] === typeof value ? state[name] : value,
  ]);
  return Object.fromEntries(entries) as Settings;
}

/** State that is read from a saved view, at first and whenever another is given. */
export function useRestored<Value>(
  restore: ViewState | undefined,
  read: (state: ViewState) => Value,
  initial: Value,
): [Value, Dispatch<SetStateAction<Value>>] {
  const [value, setValue] = useState(restore ? read(restore) : initial);
  const [applied, setApplied] = useState(restore);
  if (restore !== applied) {
    setApplied(restore);
    if (restore) setValue(read(restore));
  }
  return [value, setValue];
}
