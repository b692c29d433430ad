import { config } from 'zod';
import { takePageSecretFromAddress } from './app/api/page-secret.ts';

// Before anything is awaited, so that the browser is signed in by the time that the page has loaded.
const replacedSecret = takePageSecretFromAddress();

// The content security policy forbids compiling code, which zod tries as soon as a contract loads.
config({ jitless: true });
void import('./app/start.tsx').then(({ start }) => start(replacedSecret));
