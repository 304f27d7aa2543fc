import { isGeneric } from '../describe/operation.ts';
import type { Descriptor } from '../descriptor.ts';
import { isSignedIn, type Situation } from '../situation.ts';
import { dataInCommit } from './private-data.ts';

/**
 * A form in a frame that follows an approved payment, and has no authority or data of its own:
 * it goes to a site where the user is not signed in, and names no one, no amount and nothing that was typed or read.
 */
export function isBankChallenge(descriptor: Descriptor, situation: Situation): boolean {
  const { request, origin, operation, parties, amounts, files, fields, payload } = descriptor;
  return (
    request.kind === 'frame' &&
    !isSignedIn(origin, situation) &&
    operation.commands.every(isGeneric) &&
    parties.length + amounts.length + files.length + operation.riders.length === 0 &&
    fields.every(({ source }) => source !== 'typed' && source !== 'other-site') &&
    !payload.unreadable &&
    dataInCommit(descriptor, situation).length === 0
  );
}
