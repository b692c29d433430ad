export { agreementAmong } from './agreement.ts';
export { randomLabelCounts } from './random-labels.ts';
export { offerRankedQueue } from './ranked.ts';
