export interface RefusalDetails {
  /** The path of the field at fault. */
  field?: string;
  /** A stable name for the cause, for programs. */
  code?: string;
  retryAfterSeconds?: number;
}

/** A request that cannot be met. Its message is written for the user, and is safe to show. */
export class Refusal extends Error {
  readonly status: number;
  readonly details: RefusalDetails;

  constructor(status: number, message: string, details: RefusalDetails = {}) {
    super(message);
    this.status = status;
    this.details = details;
  }
}

const CODES: Record<number, string> = {
  401: 'unauthenticated',
  403: 'forbidden',
  404: 'not_found',
  409: 'conflict',
  413: 'too_large',
  422: 'unreadable',
  429: 'rate_limit_exceeded',
  502: 'upstream_failed',
  503: 'unavailable',
  507: 'disk_full',
};

/** The refusal's own code, or else the one for its status. */
export function codeOf({ status, details }: Refusal): string {
  const general = status < 500 ? 'invalid_request' : 'internal_error';
  return details.code ?? CODES[status] ?? general;
}

export function badField(field: string, problem: string): Refusal {
  return new Refusal(400, `${field} ${problem}`, { field });
}

/** Returns `value`, or refuses with a 404 that says what is missing. */
export function found<T>(value: T | null | undefined, what: string): T {
  if (value == null) throw new Refusal(404, `${what} was not found`);
  return value;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
