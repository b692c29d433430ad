export { type GateOptions, runGate } from './compare/gate.ts';
export { findReport, hasReport } from './records.ts';
export { startReport } from './run/start.ts';
export { summariesOf } from './figures/summary.ts';
