import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';

export type Files = Record<string, string | Buffer>;

export function writeFiles(folder: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** A small PNG, different for each shade. */
export const png = (shade: number) =>
  sharp({
    create: { width: 64, height: 48, channels: 3, background: { r: shade % 256, g: shade >> 8, b: 160 } },
  })
    .png()
    .toBuffer();

/** Sends files as the page does, and returns the path of their upload. */
export async function upload(person, files: Files) {
  const path = `/api/app/uploads/${randomUUID()}`;
  for (const [name, content] of Object.entries(files)) {
    const { status, text } = await person.put(`${path}/files?path=${encodeURIComponent(name)}`, content);
    if (status !== 204) throw new Error(text);
  }
  return path;
}

/** Starts an import with the proposed columns. `plan` overrides any of it. */
export async function startImport(person, files: Files, plan = {}) {
  const path = await upload(person, files);
  const preview = await person.post(`${path}/preview`, plan);
  if (preview.status !== 200) throw new Error(preview.text);
  const { reading, columns } = preview.body;
  const started = await person.post(`${path}/import`, {
    name: Object.keys(files)[0],
    rubric: 'support',
    ...reading,
    columns,
    ...plan,
  });
  if (started.status !== 201) throw new Error(started.text);
  return { ...started.body, preview: preview.body };
}

export async function whenEnded(person, id: number) {
  for (;;) {
    const { body } = await person.get(`/api/app/imports/${id}`);
    if (body.status !== 'running' && body.status !== 'undoing') return body;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

export async function importFiles(person, files: Files, plan = {}) {
  const { id, preview } = await startImport(person, files, plan);
  return { ...(await whenEnded(person, id)), preview };
}

export async function undoImport(person, id: number) {
  await person.post(`/api/app/imports/${id}/undo`);
  return whenEnded(person, id);
}

export async function download({ url, owner }, path: string) {
  const response = await fetch(url + path, { headers: owner.headers });
  if (!response.ok) throw new Error(await response.text());
  return Buffer.from(await response.arrayBuffer());
}

export async function exportedRows(person, query = '') {
  const { text } = await person.get(`/api/app/export?format=jsonl${query}`);
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** Makes SQLite report a full disk once the database has grown by so much. Returns the way to free it. */
export function limitDisk({ connection }, bytes: number) {
  const pragma = (text) => connection.pragma(text, { simple: true });
  pragma(`max_page_count = ${pragma('page_count') + Math.ceil(bytes / pragma('page_size'))}`);
  return () => pragma('max_page_count = 1000000000');
}
