import { selectProject } from '#renderer/app/index.ts';

/** After signing in: returns to `next` in the project that it was in, or else starts afresh. */
export function enterApp(next?: string): void {
  const url = next === undefined ? null : URL.parse(next, location.origin);
  // Only ever a page of this app, whatever the link said.
  if (url?.origin === location.origin) return location.replace(url);
  // This may be another person, who is not in the project that was open.
  selectProject(null);
  location.replace('/');
}
