// Each browser also names those that it descends from, so the order matters.
const BROWSERS = {
  Electron: 'Assay app',
  Edg: 'Edge',
  Firefox: 'Firefox',
  Chrome: 'Chrome',
  Safari: 'Safari',
};
const SYSTEMS = { Android: 'Android', 'like Mac': 'iOS', Windows: 'Windows', Mac: 'macOS', Linux: 'Linux' };

/** Enough of a User-Agent header for people to tell their sign-ins apart. */
export function describeDevice(userAgent = ''): string {
  const pick = (names: Record<string, string>): string | undefined =>
    Object.entries(names).find(([mark]) => userAgent.includes(mark))?.[1];
  return [pick(BROWSERS) ?? 'A program', pick(SYSTEMS)].filter(Boolean).join(' on ');
}
