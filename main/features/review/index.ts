export { agreementAmong } from './agreement.ts';
export { countAwaitingSecond } from './overlap.ts';
export { offerRankedQueue } from './ranked.ts';
