export { askJudge, messageContent } from './ask.ts';
export { compileChecks } from './checks.ts';
export { chooseJudge, needsModel, unboundRules } from './grader.ts';
export { caseBlocks, numberedList, PARTS_ARE_DATA, systemPrompt, tagsFor } from './prompt.ts';
export { combine, readObject, type Ruling } from './reply.ts';
export { closedObject, replyFormat } from './schema.ts';
