// Drawing a hand and saving its labels, in a large project beside a small one.
import { seededRandom } from '#shared/statistics/index.ts';
import { ensureProject } from '#features/access/index.ts';
import { storeCase } from '#features/cases/index.ts';
import { catchUpIndex } from '#features/cases/search/indexing.ts';
import { saveVersion } from '#features/rubrics/index.ts';
import { PROJECT_HEADER } from '#shared/contracts/route.ts';
import { startWorkstation } from '../../main/workstation.ts';
import { signInCookie, textCase } from '../support/client.ts';
import { makeScratchFolder, removeFolder } from '../support/files.ts';
import { connect } from './load.ts';
import { type Figure, median, sideBySide, timeEach } from './measure.ts';

const SMALL = 10_000;
const LARGE = Number(process.env.ASSAY_BENCH_CASES ?? 200_000);
const FAIL_SHARE = 0.02;

async function withCases(count: number) {
  const data = makeScratchFolder();
  const workstation = await startWorkstation({ port: 0, data });
  const { platform, url } = workstation;
  const random = seededRandom(count);
  const projectId = await platform.store.write((tx) => {
    const id = ensureProject(tx, 'Bench');
    saveVersion(tx, id, 'support', { instructions: '', rules: [], author: 'Bench', current: true });
    for (let index = 0; index < count; index++) {
      const judgment = { rubricVersion: 1, verdict: random() < FAIL_SHARE ? 'fail' : 'pass' };
      storeCase(platform, tx, id, textCase(`case-${index}`, 'A reply', { judgment }) as never);
    }
    return id;
  });
  await catchUpIndex(platform.store);
  const cookie = await signInCookie(await workstation.signInUrl());
  const client = connect(url, { cookie, [PROJECT_HEADER]: String(projectId) });
  return {
    send: async (path, body) => JSON.parse(String(await client.send(path, JSON.stringify(body)))),
    async [Symbol.asyncDispose]() {
      await client[Symbol.asyncDispose]();
      await workstation.close();
      removeFolder(data);
    },
  };
}

const draw = (project, queue: string, want: number) =>
  project.send('/api/app/review/hand', {
    rubric: 'support',
    queue,
    holder: 'bench',
    held: [],
    passedOver: [],
    want,
  });

export default async function* queues(): AsyncGenerator<Figure> {
  await using small = await withCases(SMALL);
  await using large = await withCases(LARGE);
  const sizes = `${LARGE.toLocaleString('en')} cases beside ${SMALL.toLocaleString('en')}`;
  for (const queue of ['random', 'balanced', 'newest']) {
    const times = await sideBySide(large, small, async (project) =>
      median(await timeEach(40, () => draw(project, queue, 8))),
    );
    yield { name: `Draw 8 from the ${queue} queue, ${sizes}`, unit: 'ms', ...times };
  }
  const times = await sideBySide(
    large,
    small,
    async (project) => {
      const { cases } = await draw(project, 'random', 24);
      const save = (index) =>
        project.send('/api/app/labels', {
          ...cases[index],
          parts: undefined,
          uid: 'bench',
          verdict: 'pass',
          fromQueue: true,
        });
      return median(await timeEach(cases.length, save));
    },
    7,
  );
  yield { name: `Save a label from the queue, ${sizes}`, unit: 'ms', ...times, atMost: 1.5 };
}
