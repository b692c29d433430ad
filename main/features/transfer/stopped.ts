import { explain } from '#platform/store/connection.ts';
import { Refusal } from '#shared/errors.ts';

const CAUSES: Record<number, string> = {
  503: 'Another program held the database, so the rest was not saved.',
  507: 'The disk is full, so the rest was not saved.',
};

/** The store says that nothing was saved, which is true only of the last write of long work. */
export function stoppedPartWay(error: unknown, saved: string): unknown {
  const refusal = explain(error);
  if (!(refusal instanceof Refusal) || !CAUSES[refusal.status]) return error;
  const message = `${saved} ${CAUSES[refusal.status]} Once that is mended, try again: nothing is added twice.`;
  return new Refusal(refusal.status, message, refusal.details);
}
