import { once } from 'node:events';
import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import Sqlite from 'better-sqlite3';

const ENTRY = new URL(`side-worker${extname(import.meta.filename)}`, import.meta.url);
/** The thread's memory is given back once it has had nothing to do for this long. */
const IDLE_MS = 3000;

/** Statements are run as one transaction. */
export type SideTask = 'checkpoint' | readonly string[];
export type SideAnswer = { changes: number } | { message: string; code: string };

/** Waits for a turn among the writes, and holds it until `work` is done. */
type InTurn = (work: () => Promise<number>) => Promise<number>;

/** A second connection, on a thread of its own, for SQL that cannot be cut into short writes. */
export class SideThread {
  readonly #file: string;
  readonly #calls = new Set<Promise<unknown>>();
  #starting: Promise<Worker> | undefined;
  #idle: NodeJS.Timeout | undefined;
  #stopped: Promise<unknown> | undefined;

  constructor(file: string) {
    this.#file = file;
  }

  /** Resolves to how many rows the last statement changed. */
  perform(task: SideTask, inTurn: InTurn): Promise<number> {
    clearTimeout(this.#idle);
    // Started before its turn, so that no write waits for that.
    const call = (this.#starting ??= this.#start())
      .then((worker) => inTurn(() => ask(worker, task)))
      .finally(() => {
        this.#calls.delete(call);
        if (this.#calls.size === 0) this.#idle = setTimeout(() => this.#stop(), IDLE_MS);
      });
    this.#calls.add(call);
    return call;
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#calls);
    clearTimeout(this.#idle);
    this.#stop();
    await this.#stopped;
  }

  async #start(): Promise<Worker> {
    const worker = new Worker(ENTRY, {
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

async function ask(worker: Worker, task: SideTask): Promise<number> {
  if (worker.threadId === -1) throw new Error("The database's second thread has stopped");
  worker.postMessage(task);
  const [answer] = (await once(worker, 'message')) as [SideAnswer];
  if ('changes' in answer) return answer.changes;
  throw new Sqlite.SqliteError(answer.message, answer.code);
}
