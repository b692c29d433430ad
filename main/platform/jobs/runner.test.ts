import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { Refusal } from '#shared/errors.ts';
import { scratchFolder } from '#tests/support/workstation.ts';
import { openPlatform } from '../platform.ts';
import { MIGRATIONS } from '#schema/migrations/index.ts';

function open(data = scratchFolder()) {
  const platform = openPlatform({ data }, MIGRATIONS);
  onTestFinished(() => (platform.store.connection.open ? platform.close() : undefined));
  const start = (kind, input?) => platform.store.write((tx) => platform.jobs.start(tx, kind, null, input));
  return { ...platform, data, start };
}

const kindOf = (run, extra = {}) => ({ name: 'test', concurrency: 1, run, ...extra });
const untilAborted = (_platform, job) => once(job.signal, 'abort');

test('a job ends with its progress, or with its error', async () => {
  const { jobs, start } = open();
  const ended: unknown[] = [];
  const kind = kindOf(
    async (_platform, job) => {
      job.progress(2, 3);
      if (job.input.fails) throw new Refusal(400, 'No good');
    },
    { ended: (_platform, _tx, _input, state) => ended.push(state.status) },
  );
  expect(await jobs.finished(await start(kind, {}))).toMatchObject({
    status: 'done',
    progress: { done: 2, total: 3 },
  });
  expect(await jobs.finished(await start(kind, { fails: true }))).toMatchObject({
    status: 'failed',
    error: 'No good',
  });
  expect(ended).toEqual(['done', 'failed']);
});

test('a job that waits its turn is cancelled without running', async () => {
  const { jobs, start } = open();
  const started: string[] = [];
  const kind = kindOf((platform, job) => {
    started.push(job.input);
    return untilAborted(platform, job);
  });
  const [running, waiting] = [await start(kind, 'first'), await start(kind, 'second')];
  expect((await jobs.cancel(waiting)).status).toBe('cancelled');
  expect((await jobs.cancel(running)).status).toBe('cancelled');
  expect(started).toEqual(['first']);
});

test('a job whose write is undone never starts', async () => {
  const { jobs, store } = open();
  let runs = 0;
  const write = store.write((tx) => {
    jobs.start(
      tx,
      kindOf(async () => runs++),
      null,
      null,
    );
    throw new Error('undone');
  });
  await expect(write).rejects.toThrow('undone');
  await jobs.stop();
  expect(runs).toBe(0);
});

test('the next server resumes an interrupted job', async () => {
  const first = open();
  const id = await first.start(kindOf(untilAborted), { page: 4 });
  await first.close();

  const { jobs } = open(first.data);
  const inputs: unknown[] = [];
  jobs.serve([kindOf(async (_platform, job) => inputs.push(job.input))], []);
  expect((await jobs.finished(id)).status).toBe('done');
  expect(inputs).toEqual([{ page: 4 }]);
});

test("a command's job is left alone while its lock is held, whatever became of its process id", async () => {
  const command = open();
  const id = await command.start(kindOf(untilAborted));
  const ran: number[] = [];
  const kind = kindOf(async (_platform, job) => ran.push(job.id));
  const early = open(command.data);
  early.jobs.serve([kind], []);
  await early.close();
  expect(ran).toEqual([]);

  await command.close();
  const { jobs } = open(command.data);
  jobs.serve([kind], []);
  await jobs.finished(id);
  expect(ran).toEqual([id]);
});
