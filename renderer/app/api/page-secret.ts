import { PAGE_SECRET_QUERY, PAGE_SECRET_STORED } from '#shared/contracts/access/page-secret.ts';
import { selectProject } from './project.ts';

/** Read each time, since another window may have signed in again. */
export function pageSecret(): string | null {
  return localStorage.getItem(PAGE_SECRET_STORED);
}

export function keepPageSecret(secret: string): void {
  localStorage.setItem(PAGE_SECRET_STORED, secret);
}

/** A sign-in link leads here with the secret in its fragment, which no server is sent. Returns the one replaced. */
export function takePageSecretFromAddress(): string | null {
  const secret = new URLSearchParams(location.hash.slice(1)).get(PAGE_SECRET_QUERY);
  if (!secret) return null;
  const replaced = pageSecret();
  keepPageSecret(secret);
  // This may be another person, who is not in the project that was open.
  selectProject(null);
  history.replaceState(null, '', location.pathname + location.search);
  return replaced === secret ? null : replaced;
}
