import { createRequire } from 'node:module';
import { extname } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { Piscina } from 'piscina';
import type * as tasks from './pool-worker.ts';

type Tasks = typeof tasks;

const WORKER = new URL(`pool-worker${extname(import.meta.filename)}`, import.meta.url);
const IDLE_MS = 60_000;

interface PoolSize {
  minThreads: number;
  maxThreads: number;
}

/** Threads with connections of their own. None starts until it is needed, and spare ones end when idle. */
export class Pool {
  readonly #size: PoolSize;
  #threads: Piscina | undefined;
  #isClosed = false;

  constructor(size: PoolSize) {
    this.#size = size;
  }

  async run<Name extends keyof Tasks>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    if (this.#isClosed) throw new Error('The database is closed');
    this.#threads ??= this.#start();
    try {
      return await this.#threads.run(input, { name, signal });
    } catch (error) {
      const { message, cause } = error as Error;
      throw typeof cause === 'string' ? new Sqlite.SqliteError(message, cause) : error;
    }
  }

  isStarted(): boolean {
    return !this.#isClosed && Boolean(this.#threads?.threads.length);
  }

  /** Lets the tasks under way finish, since a thread cannot be stopped safely inside SQLite. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#threads?.close();
  }

  #start(): Piscina {
    // Loaded here, to keep it out of start-up.
    const { Piscina } = createRequire(import.meta.url)('piscina') as typeof import('piscina');
    return new Piscina({
      filename: WORKER.href,
      ...this.#size,
      idleTimeout: IDLE_MS,
      recordTiming: false,
      resourceLimits: { maxYoungGenerationSizeMb: 2 },
    });
  }
}
