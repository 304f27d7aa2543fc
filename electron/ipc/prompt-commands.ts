import { z } from 'zod';
import type { PageNotices } from '../prompts/page-notices.ts';
import type { SignInPrompts } from '../prompts/sign-in-prompts.ts';
import { command } from './channel.ts';

const id = z.number().int();
const text = z.string().max(2000);

export function promptCommands(prompts: SignInPrompts, notices: PageNotices) {
  return {
    /** With `secret`, the password is that stored secret's value, which never comes to the chrome. */
    'prompt.signIn': command(
      z.object({ id, username: text, password: text, secret: text.nullable(), remember: z.boolean() }),
      (answer): void => prompts.answer(answer.id, answer),
    ),
    'prompt.cancel': command(z.object({ id }), (prompt): void => prompts.cancel(prompt.id)),
    'notice.dismiss': command(z.void(), (): void => notices.dismiss()),
    'notice.writeMail': command(z.void(), (): Promise<void> => notices.writeMail()),
  };
}
