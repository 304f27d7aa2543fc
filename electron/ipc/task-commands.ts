import { z } from 'zod';
import type { Approvals } from '../../agent/gate/approvals.ts';
import { CHOICE_KINDS } from '../../policy/choice.ts';
import { roleSchema } from '../../policy/mandate.ts';
import type { Composer } from '../tasks/composer.ts';
import type { Demos } from '../tasks/demos.ts';
import { editSchema } from '../tasks/mandate-edits.ts';
import type { Tasks } from '../tasks/tasks.ts';
import { command } from './channel.ts';

const id = z.string().max(200);
const nothing = z.undefined();
// The composer refuses a long task with a plain message; this bound only keeps IPC small.
const text = z.string().max(1_000_000);

const draft = {
  text,
  role: roleSchema,
  edits: z.array(editSchema).max(1000).optional(),
  followUp: z.boolean().optional(),
  again: id.optional(),
};

interface TaskServices {
  readonly tasks: Tasks;
  readonly composer: Composer;
  readonly demos: Demos;
  readonly approvals: Approvals;
}

// oxlint-disable-next-line typescript/explicit-function-return-type -- the inferred record is the IPC contract
export function taskCommands({ tasks, composer, demos, approvals }: TaskServices) {
  return {
    'task.preview': command(z.object(draft), (given) => composer.preview(given)),
    'task.edit': command(z.object({ id, edit: editSchema }), async (given) => {
      const task = tasks.current();
      if (task?.record().id !== given.id) throw new Error('The task has ended.');
      await task.editMandate(given.edit);
    }),
    'task.attach': command(nothing, () => composer.attach()),
    'task.start': command(z.object({ ...draft, attachments: z.array(id).max(20) }), (given) => composer.start(given)),
    'task.rerun': command(z.object({ id }), (task) => composer.rerun(task.id)),
    'task.retry': command(nothing, () => composer.retry()),
    'task.stop': command(nothing, () => tasks.current()?.stop()),
    'task.pause': command(nothing, () => tasks.current()?.pause('paused')),
    'task.takeOver': command(nothing, () => tasks.current()?.pause('taken-over')),
    'task.resume': command(nothing, () => tasks.current()?.resume()),
    'task.answer': command(z.object({ text }), (answer) => tasks.current()?.answer(answer.text)),
    'task.requestCard': command(z.object({ id }), (notice) => tasks.current()?.requestCard(notice.id)),
    'task.keepDownload': command(z.object({ id }), (file) => tasks.current()?.keepDownload(file.id)),
    'task.dismiss': command(nothing, () => tasks.leave()),
    'task.discard': command(z.object({ agreed: z.boolean() }), ({ agreed }) => tasks.discarding.answer(agreed)),
    'card.shown': command(z.object({ id }), (card) => approvals.shown(card.id)),
    'card.answer': command(
      z.object({ id, approve: z.boolean(), acknowledged: z.boolean(), remember: z.enum(CHOICE_KINDS).nullable() }),
      (answer) => approvals.answer(answer),
    ),
    'demo.list': command(nothing, () => demos.list()),
    'demo.start': command(z.object({ id }), (demo) => demos.start(demo.id)),
  };
}
