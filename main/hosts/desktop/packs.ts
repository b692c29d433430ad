import { openAsBlob } from 'node:fs';
import { type BrowserWindow, dialog } from 'electron';
import { PAGE_SECRET_HEADER, PAGE_SECRET_STORED } from '#shared/contracts/access/page-secret.ts';
import { openPack, PACK_EXTENSION, type PackOutcome } from '#shared/contracts/transfer/packs.ts';
import { messageOf } from '#shared/errors.ts';
import { load } from './window.ts';

async function signInHeaders(
  { webContents }: BrowserWindow,
  origin: string,
): Promise<Record<string, string>> {
  const cookies = await webContents.session.cookies.get({ url: origin });
  const secret: unknown = await webContents.executeJavaScript(
    `localStorage.getItem('${PAGE_SECRET_STORED}')`,
  );
  return {
    origin,
    cookie: cookies.map(({ name, value }) => `${name}=${value}`).join('; '),
    [PAGE_SECRET_HEADER]: String(secret),
  };
}

/** Hands a pack to the core as the person signed in to the window, and shows what came of it. */
export async function openPackFile(window: BrowserWindow, origin: string, path: string): Promise<void> {
  try {
    const response = await fetch(origin + openPack.path, {
      method: openPack.method,
      headers: await signInHeaders(window, origin),
      body: await openAsBlob(path),
    });
    const answer = (await response.json()) as PackOutcome & { error?: string };
    if (!response.ok) throw new Error(answer.error);
    await load(window, origin + answer.link);
  } catch (error) {
    dialog.showErrorBox('The review pack could not be opened', messageOf(error));
  }
}

export async function choosePackFiles(window: BrowserWindow): Promise<string[]> {
  const filters = [{ name: 'Review packs', extensions: [PACK_EXTENSION] }];
  return (await dialog.showOpenDialog(window, { filters, properties: ['openFile'] })).filePaths;
}
