export { type Bucket, bucketsMatching, refile, sizeOf } from './buckets.ts';
export { checkContent } from './content.ts';
export { removeCases, setRenders } from './edit.ts';
export { addJudgment } from './judgments.ts';
export { type Logged, storeCase } from './log.ts';
export { caseById, type CaseRecord, findCase, firstWithin, readRevision, requireCase } from './records.ts';
export { newestIn, selectCases } from './select.ts';
export { caseTexts, contentText } from './view.ts';
export { mergeSearchIndex, rewriteSearchIndex } from './search-merging.ts';
