import { once } from 'node:events';
import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import Sqlite from 'better-sqlite3';
import type { SideAnswer } from './side-port.ts';

export interface SideOptions {
  /** The worker's file, without its extension. */
  entry: URL;
  /** The thread's memory is given back once it has had nothing to do for this long. */
  idleMs: number;
}

/** Waits for a turn, and holds it until `work` is done. */
type InTurn<Result> = (work: () => Promise<Result>) => Promise<Result>;

/** Another connection, on a thread of its own, for SQL that cannot be cut short. It takes one task at a time. */
export class SideThread<Task, Result> {
  readonly #file: string;
  readonly #options: SideOptions;
  readonly #calls = new Set<Promise<unknown>>();
  #starting: Promise<Worker> | undefined;
  #idle: NodeJS.Timeout | undefined;
  #stopped: Promise<unknown> | undefined;
  #isClosed = false;

  constructor(file: string, options: SideOptions) {
    this.#file = file;
    this.#options = options;
  }

  perform(task: Task, inTurn: InTurn<Result> = (work) => work()): Promise<Result> {
    if (this.#isClosed) return Promise.reject(new Error('The database is closed'));
    clearTimeout(this.#idle);
    // Started before its turn, so that no write waits for that.
    const call = (this.#starting ??= this.#start())
      .then((worker) => inTurn(() => ask<Result>(worker, task)))
      .finally(() => {
        this.#calls.delete(call);
        if (this.#calls.size === 0) this.#idle = setTimeout(() => this.#stop(), this.#options.idleMs);
      });
    this.#calls.add(call);
    return call;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled(this.#calls);
    clearTimeout(this.#idle);
    this.#stop();
    await this.#stopped;
  }

  async #start(): Promise<Worker> {
    const worker = new Worker(new URL(this.#options.entry.href + extname(import.meta.filename)), {
      workerData: this.#file,
      resourceLimits: { maxYoungGenerationSizeMb: 1 },
    });
    await once(
      worker.on('error', () => (this.#starting = undefined)),
      'message',
    );
    return worker;
  }

  #stop(): void {
    const ending = this.#starting?.then((worker) => {
      worker.postMessage(null);
      return once(worker, 'exit');
    });
    this.#stopped = Promise.allSettled([this.#stopped, ending]).then(() => {});
    this.#starting = undefined;
  }
}

async function ask<Result>(worker: Worker, task: unknown): Promise<Result> {
  if (worker.threadId === -1) throw new Error('A thread of the database has stopped');
  worker.postMessage(task);
  const [answer] = (await once(worker, 'message')) as [SideAnswer<Result>];
  if ('result' in answer) return answer.result;
  throw answer.code ? new Sqlite.SqliteError(answer.message, answer.code) : new Error(answer.message);
}
