import { Refusal, type RefusalDetails } from '#shared/errors.ts';
import { inPlainWords } from '#shared/plain-words.ts';

/** A call that failed, with a message fit to show. Its status is 0 when the server could not be reached. */
export class ApiError extends Error {
  readonly status: number;
  /** What a page may branch on, which the wording is not. */
  readonly code: string | undefined;
  /** The API's path of the first field at fault, such as `cases[2].prompt`. */
  readonly field: string | undefined;

  constructor(status: number, message: string, details: RefusalDetails = {}) {
    super(inPlainWords(new Refusal(status, message, details)));
    this.status = status;
    this.code = details.code;
    this.field = details.field;
  }
}

interface ErrorAnswer {
  /** An object under /v1, which keeps to OpenAI's shape. */
  error?: string | { message: string; code: string; param: string | null };
  code?: string;
  field?: string;
}

export async function errorOfResponse(response: Response): Promise<ApiError> {
  const { status } = response;
  // A proxy in front of Assay answers in its own format.
  const { error, code, field } = (await response.json().catch(() => ({}))) as ErrorAnswer;
  if (typeof error !== 'object') {
    return new ApiError(status, error ?? `The server answered ${status}.`, { code, field });
  }
  return new ApiError(status, error.message, { code: error.code, field: error.param ?? undefined });
}
