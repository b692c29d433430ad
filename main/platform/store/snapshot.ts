import { Pool } from './pool.ts';

/** Copies a database as of one moment into a single checked file. Writes go on meanwhile. */
export async function snapshot(file: string, to: string, signal?: AbortSignal): Promise<void> {
  const pool = new Pool({ minThreads: 0, maxThreads: 1 });
  try {
    await pool.run('snapshot', { file, to }, signal);
  } finally {
    await pool.close();
  }
}
