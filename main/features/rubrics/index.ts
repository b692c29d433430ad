export { ruleKey } from '#shared/rules/trace.ts';
export { firstVersionsOf } from './lineage.ts';
export * from './versions.ts';
