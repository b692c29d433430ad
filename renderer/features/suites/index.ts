export { describeSent } from './describe-sent.ts';
