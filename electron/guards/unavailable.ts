import type { WebContents } from 'electron';
import { z } from 'zod';
import type { Boundary } from '../../agent/gate/contract.ts';
import { PAGE_CHANNELS, UNAVAILABLE, type Unavailable } from '../preload/page-contract.ts';
import { refusal } from './refusal.ts';

const EXPLANATIONS: Readonly<Record<Unavailable, string>> = {
  call: 'This page tried to start a call or another direct connection. Countersign cannot check those, so it makes none. Open the page in another browser.',
  passkey:
    'This page asked for a passkey, and Countersign has none. Choose another way to sign in, such as a password or a code.',
  'security-key':
    'This page is waiting for a security key. Touch yours now. If you have none, or it needs a PIN, choose another way to sign in.',
};

/** Says why something that a page has tried will not work. The page chooses which sentence, and no word of it. */
export function explainUnavailable(contents: WebContents, boundary: Boundary): void {
  contents.ipc.on(PAGE_CHANNELS.unavailable, ({ senderFrame }, message: unknown) => {
    const what = z.enum(UNAVAILABLE).safeParse(message).data;
    if (what && senderFrame) boundary.refused(refusal(`unavailable.${what}`, [EXPLANATIONS[what]]), senderFrame.origin);
  });
}
