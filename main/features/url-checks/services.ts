import type { Platform } from '#platform/platform.ts';
import type { Reader } from '#platform/store/reader.ts';
import type { Tx } from '#platform/store/tx.ts';
import { type CheckInput, webUrl } from '#shared/contracts/url-checks/url-checks.ts';
import { badField, found } from '#shared/errors.ts';
import { validate } from '#shared/validate.ts';
import { policyTrusting } from './guard-proxy.ts';

export const TOPIC = 'url-checks';

export interface Service {
  id: number;
  personId: number;
  name: string;
  baseUrl: string;
  /** Only the owner's services may be private. */
  isOwners: number;
}

export interface Check extends CheckInput {
  id: number;
  service: Service;
  url: string;
}

type CheckRow = Omit<CheckInput, 'criteria'> & { id: number; serviceId: number; criteria: string };

const SERVICE = `
  SELECT s.id, s.person_id AS personId, s.name, s.base_url AS baseUrl, p.is_owner AS isOwners
  FROM url_services s JOIN people p ON p.id = s.person_id`;
const CHECK = `
  SELECT id, service_id AS serviceId, page, criteria, every_minutes AS everyMinutes, timeout_seconds AS timeoutSeconds
  FROM url_checks`;

export function servicesOf(store: Reader, personId: number): Service[] {
  return store.all<Service>(`${SERVICE} WHERE s.person_id = ? ORDER BY s.id`, personId);
}

export function requireService(store: Reader, personId: number, id: number): Service {
  return found(
    store.get<Service>(`${SERVICE} WHERE s.id = ? AND s.person_id = ?`, id, personId),
    'The service',
  );
}

/** A path goes under the base URL's own path, with or without its leading slash. */
export function pageUrl(baseUrl: string, page: string): string {
  if (page === '') return new URL(baseUrl).href;
  const base = new URL(baseUrl);
  base.pathname = base.pathname.replace(/\/?$/, '/');
  return validate(webUrl, URL.parse(page.replace(/^\/+/, './'), base.href)?.href ?? page, 'page');
}

function toCheck(service: Service, { serviceId: _serviceId, criteria, ...row }: CheckRow): Check {
  return {
    ...row,
    service,
    criteria: JSON.parse(criteria) as string[],
    url: pageUrl(service.baseUrl, row.page),
  };
}

export function checksOf(store: Reader, service: Service): Check[] {
  return store
    .all<CheckRow>(`${CHECK} WHERE service_id = ? ORDER BY id`, service.id)
    .map((row) => toCheck(service, row));
}

export function findCheck(store: Reader, id: number): Check | undefined {
  const row = store.get<CheckRow>(`${CHECK} WHERE id = ?`, id);
  return row && toCheck(store.get<Service>(`${SERVICE} WHERE s.id = ?`, row.serviceId)!, row);
}

export function requireCheck(store: Reader, personId: number, id: number): Check {
  const check = findCheck(store, id);
  return found(check?.service.personId === personId ? check : undefined, 'The check');
}

export function trustedPlace(service: Pick<Service, 'baseUrl' | 'isOwners'>): string | null {
  return service.isOwners ? service.baseUrl : null;
}

/** Refuses at once an address that the guard is sure to refuse in a run. */
export function checkReachable({ net }: Platform, field: string, url: string, trusted: string | null): void {
  const problem = net.urlProblem(url, policyTrusting(trusted));
  if (problem) throw badField(field, problem);
}

export function insertService(tx: Tx, personId: number, name: string, baseUrl: string): number {
  tx.publish(null, TOPIC);
  return tx.insert(
    'INSERT INTO url_services (person_id, name, base_url) VALUES (?, ?, ?)',
    personId,
    name,
    baseUrl,
  );
}

/** Adds a check, or replaces the one with this id. */
export function saveCheck(
  platform: Platform,
  tx: Tx,
  service: Service,
  input: CheckInput,
  id: number | null = null,
): number {
  checkReachable(platform, 'page', pageUrl(service.baseUrl, input.page), trustedPlace(service));
  tx.publish(null, TOPIC);
  return tx.value<number>(
    `INSERT INTO url_checks (id, service_id, page, criteria, every_minutes, timeout_seconds) VALUES (?, ?, ?, ?, ?, ?)
     ON CONFLICT (id) DO UPDATE SET page = excluded.page, criteria = excluded.criteria,
       every_minutes = excluded.every_minutes, timeout_seconds = excluded.timeout_seconds
     RETURNING id`,
    id,
    service.id,
    input.page,
    JSON.stringify(input.criteria),
    input.everyMinutes,
    input.timeoutSeconds,
  )!;
}

/** The person's check of this page and these criteria, added if it is new. */
export function ensureCheck(platform: Platform, tx: Tx, personId: number, input: CheckInput): Check {
  const { origin, host, href } = new URL(input.page);
  const known = servicesOf(tx, personId).find((each) => new URL(each.baseUrl).origin === origin);
  const service = known ?? requireService(tx, personId, insertService(tx, personId, host, origin));
  const same = checksOf(tx, service).find(
    (each) => each.url === href && JSON.stringify(each.criteria) === JSON.stringify(input.criteria),
  );
  const check = { ...input, page: same?.page ?? href, everyMinutes: same?.everyMinutes ?? null };
  return findCheck(tx, saveCheck(platform, tx, service, check, same?.id))!;
}
