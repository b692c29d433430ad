import { textCase } from './client.ts';
import { testWorkstation } from './workstation.ts';

/** A `testWorkstation` with the case `first`, which holds the stored `file`. */
export async function withMedia() {
  const workstation = await testWorkstation();
  const { platform, projectId, api } = workstation;
  const file = await platform.media.put(projectId, Buffer.from('a stored file'), { name: 'notes.txt' });
  await api.post('/api/v1/cases', {
    ...textCase('first'),
    parts: [{ type: 'file', role: 'notes', url: file.url }],
  });
  return { ...workstation, file };
}

/** An environment in which a command is killed just before its nth rename. */
export function killedAtRename(nth) {
  const preload = `
    import fs from 'node:fs';
    import { syncBuiltinESMExports } from 'node:module';
    let renames = 0;
    for (const [holder, name] of [[fs, 'renameSync'], [fs.promises, 'rename']]) {
      const rename = holder[name];
      holder[name] = (...paths) => (++renames === ${nth} ? process.kill(process.pid, 'SIGKILL') : rename(...paths));
    }
    syncBuiltinESMExports();`;
  return { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(preload)}` };
}
