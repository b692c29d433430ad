// Chromium over its DevTools pipe, with no domain turned on. Playwright turns on the network log,
// which keeps every answer's body in the page's own memory.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { testBrowser } from '../support/browser.ts';
import { makeScratchFolder, removeFolder } from '../support/files.ts';

export async function launchBareBrowser(moreFlags: string[]) {
  const { executablePath, args } = testBrowser();
  const profile = makeScratchFolder();
  const flags = [
    '--headless',
    '--no-sandbox',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-dev-shm-usage',
    '--window-size=1440,1040',
    '--remote-debugging-pipe',
    `--user-data-dir=${profile}`,
  ];
  const child = spawn(executablePath, [...args, ...flags, ...moreFlags, 'about:blank'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
  });
  const [, , , commands, messages] = child.stdio;

  const answers = new Map();
  const events: { method: string; params }[] = [];
  let unread = '';
  messages.setEncoding('utf8').on('data', (chunk) => {
    const texts = (unread + chunk).split('\0');
    unread = texts.pop()!;
    for (const message of texts.map((text) => JSON.parse(text))) {
      if (!message.id) events.push(message);
      else if (message.error) answers.get(message.id)!.reject(new Error(message.error.message));
      else answers.get(message.id)!.resolve(message.result);
    }
  });
  function send(method: string, params = {}, sessionId?: string) {
    const answer = Promise.withResolvers();
    answers.set(answers.size + 1, answer);
    commands.write(`${JSON.stringify({ id: answers.size, method, params, sessionId })}\0`);
    return answer.promise;
  }

  const { targetId } = await send('Target.createTarget', { url: 'about:blank' });
  const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
  const toPage = (method: string, params: object) => send(method, params, sessionId);
  return {
    send,
    events,
    goto: (url: string) => toPage('Page.navigate', { url }),
    async evaluate(script: (argument) => unknown, argument?: unknown) {
      const expression = `(${script.toString()})(${JSON.stringify(argument)})`;
      const { result, exceptionDetails } = await toPage('Runtime.evaluate', {
        expression,
        awaitPromise: true,
        returnByValue: true,
      });
      if (exceptionDetails) throw new Error(result.description);
      return result.value;
    },
    async pressLetter(key: string) {
      for (const type of ['keyDown', 'keyUp'])
        await toPage('Input.dispatchKeyEvent', { type, key, code: `Key${key.toUpperCase()}` });
    },
    async [Symbol.asyncDispose]() {
      void send('Browser.close');
      await once(child, 'close');
      removeFolder(profile);
    },
  };
}
