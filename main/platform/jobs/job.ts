import type { Platform } from '../platform.ts';
import type { JobKindOn, ScheduleOn } from './work.ts';

export type { Job } from './work.ts';
export type JobKind<Input> = JobKindOn<Platform, Input>;
export type Schedule = ScheduleOn<Platform>;
