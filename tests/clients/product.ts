import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { textCase } from '#tests/support/client.ts';
import { hasPython, PROJECT_ROOT } from '#tests/support/files.ts';
import { scratchFolder, testWorkstation } from '#tests/support/workstation.ts';

export const TYPESCRIPT = { name: 'TypeScript', program: process.execPath, driver: 'driver.ts' };
export const PYTHON = { name: 'Python', program: 'python3', driver: 'driver.py' };
export const LANGUAGES = hasPython() ? [TYPESCRIPT, PYTHON] : [TYPESCRIPT];

export const judged = (id, text?) => textCase(id, text, { judgment: { rubricVersion: 1, verdict: 'fail' } });
export const manyCases = (count) => Array.from({ length: count }, (_, index) => judged(`c${index}`));
export const idsOf = (cases) => cases.map((each) => each.externalId);
export const givenUp = (errors) => idsOf(errors.filter((error) => error.externalId));
export const storedIds = async ({ api }) =>
  idsOf((await api.get('/api/v1/cases?limit=1000')).body.cases).reverse();
export const restart = ({ data, url }) => testWorkstation({ data, port: Number(new URL(url).port) });

export async function stoppedWorkstation() {
  const workstation = await testWorkstation();
  await workstation.close();
  return workstation;
}

/** Runs a driver, which is a product that uses one of the clients. */
export function launch({ program, driver }, { url, key }, options = {}) {
  const settings = { url, key, spoolFolder: scratchFolder(), timeoutSeconds: 30, ...options };
  const child = spawn(program, [join(import.meta.dirname, driver), JSON.stringify(settings)], {
    env: { ...process.env, PYTHONPATH: join(PROJECT_ROOT, 'clients', 'python') },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const kill = (signal) => {
    child.kill(signal);
    return exited;
  };
  onTestFinished(async () => {
    await kill('SIGKILL');
  });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    spoolFolder: settings.spoolFolder,
    kill,
    async send(name, argument: unknown = null) {
      child.stdin.write(`${JSON.stringify([name, argument])}\n`);
      return JSON.parse((await answers.next()).value ?? 'null');
    },
    async end() {
      child.stdin.end();
      expect(await exited).toEqual([0, null]);
    },
  };
}

/**
 * Passes requests on to a workstation, and lists the batches that it has answered. After `hold()`,
 * requests still arrive but their answers are kept back, until the function that it returns is called.
 */
export async function relayTo({ url, key }) {
  const batches: { bytes: number; ids: string[] }[] = [];
  let held: Promise<void> | undefined;
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    const { authorization = '', 'content-type': type = 'application/json' } = request.headers;
    const answer = await fetch(url + request.url, {
      method: request.method,
      headers: { authorization, 'content-type': type },
      ...(request.method === 'POST' && { body }),
    });
    const text = await answer.text();
    if (request.url!.endsWith('/batch'))
      batches.push({ bytes: body.length, ids: idsOf(JSON.parse(String(body)).cases) });
    await held;
    response.writeHead(answer.status).end(text);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  function hold() {
    let release!: () => void;
    held = new Promise((resolve) => (release = resolve));
    return release;
  }
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, key, batches, hold };
}

export const withFile = (id, url) => textCase(id, '', { parts: [{ type: 'file', role: 'structure', url }] });

/** A spool as version 0.1 of the clients wrote it. A case's `url` is the token of a file, which is made. */
export function releasedSpool(batches) {
  const folder = scratchFolder();
  batches.forEach((cases, index) => {
    const entries = cases.map((each) => {
      const token = each.parts[0].url;
      if (token) writeFileSync(join(folder, token), `HEADER    ${token}`);
      const files = token ? [{ token, name: 'design.pdb' }] : [];
      return { externalId: each.externalId, json: JSON.stringify(each), files };
    });
    const name = `1700000000000-${String(index).padStart(12, '0')}-${randomUUID()}.batch`;
    writeFileSync(join(folder, name), JSON.stringify(entries));
  });
  return folder;
}
