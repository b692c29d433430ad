import type { Page, Request } from 'playwright-core';
import type { GuardProxy } from './guard-proxy.ts';
import { causeInWords } from './load-failure.ts';

const MOST_ENTRIES = 50;
const ENTRY_LENGTH = 500;
const MOST_DIALOGS = 10;
/** These stay open by design, so a page is not waited for on their account. */
const ENDLESS_REQUESTS = new Set(['eventsource', 'media']);

/** What a page did while it loaded. Every list is bounded, since the page is untrusted. */
export interface Observed {
  status: number | null;
  /** The last address that the page itself was sent to. */
  destination: string | null;
  consoleErrors: string[];
  failedRequests: string[];
  notes: string[];
  inFlight: Set<Request>;
  lastRequestAt: number;
}

function record(list: string[], entry: string): void {
  const cut = entry.slice(0, ENTRY_LENGTH).toWellFormed();
  if (list.length < MOST_ENTRIES && !list.includes(cut)) list.push(cut);
}

/** Watches a page, dismisses its dialogs and pop-ups, and calls `giveUp` if it cannot be captured. */
export function observe(page: Page, proxy: GuardProxy, giveUp: (cause: string) => void): Observed {
  const seen: Observed = {
    status: null,
    destination: null,
    consoleErrors: [],
    failedRequests: [],
    notes: [],
    inFlight: new Set(),
    lastRequestAt: 0,
  };
  const isThePage = (request: Request): boolean =>
    request.isNavigationRequest() && request.frame() === page.mainFrame();
  const finish = (request: Request): void => {
    if (seen.inFlight.delete(request)) seen.lastRequestAt = performance.now();
  };

  page.on('request', (request) => {
    if (isThePage(request)) seen.destination = request.url();
    if (!ENDLESS_REQUESTS.has(request.resourceType())) seen.inFlight.add(request);
  });
  page.on('requestfinished', finish);
  page.on('requestfailed', (request) => {
    finish(request);
    const cause = proxy.refusalOf(request.url()) ?? causeInWords(request.failure()?.errorText ?? 'It failed');
    record(seen.failedRequests, `${cause}: ${request.url()}`);
  });
  page.on('response', (response) => {
    if (isThePage(response.request())) seen.status = response.status();
    if (response.status() >= 400)
      record(seen.failedRequests, `Status ${response.status()}: ${response.url()}`);
  });
  page.on('websocket', (socket) =>
    socket.on('socketerror', (error) =>
      record(seen.failedRequests, `${proxy.refusalOf(socket.url()) ?? error}: ${socket.url()}`),
    ),
  );
  page.on('console', (message) => {
    // Failed requests have a list of their own.
    if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
      record(seen.consoleErrors, message.text());
  });
  page.on('pageerror', (error) => record(seen.consoleErrors, `Uncaught ${error.name}: ${error.message}`));
  page.on('crash', () => giveUp('The page crashed the browser tab.'));
  page.on('download', () => record(seen.notes, 'The page started a download, which was refused.'));
  page.on('popup', (popup) => {
    record(seen.notes, 'The page opened another window, which was closed.');
    popup.close().catch(() => {});
  });

  let dialogs = 0;
  page.on('dialog', (dialog) => {
    record(seen.notes, `The page opened a dialog, which was dismissed: ${dialog.message()}`);
    if (++dialogs > MOST_DIALOGS)
      giveUp(`The page kept opening dialogs: more than ${MOST_DIALOGS} were dismissed.`);
    dialog.dismiss().catch(() => {});
  });
  return seen;
}
