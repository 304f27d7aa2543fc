import { listPhrase, phrase, type Phrase } from '../../policy/phrase.ts';
import { ActionError, ignore } from './errors.ts';
import { clickOn } from './pointer.ts';
import type { Target } from './references.ts';
import { settle } from './settle.ts';
import { admitOn, type Step } from './step.ts';
import { CALL_TIMEOUT_MS } from './world.ts';

interface Chooser {
  readonly frameId: string;
  readonly backendNodeId?: number;
}

/** The file input itself, or the one whose chooser a click on the element opens. */
async function fileInputFor(step: Step, target: Target): Promise<Target> {
  const field = await target.world.call('field', target.id);
  if (field.kind === 'file') return { world: target.world, id: field.id };
  const { session } = target.world;
  let chooser: Chooser | undefined;
  const noteChooser = (opened: Chooser): void => void (chooser = opened);
  session.on('Page.fileChooserOpened', noteChooser);
  try {
    await session.send('Page.setInterceptFileChooserDialog', { enabled: true });
    await clickOn(step, target);
  } finally {
    session.off('Page.fileChooserOpened', noteChooser);
    session.send('Page.setInterceptFileChooserDialog', { enabled: false }).catch(ignore);
  }
  if (!chooser?.backendNodeId) throw new ActionError(['That element was clicked, but it does not ask for a file']);
  const world = await step.link.world(chooser.frameId, CALL_TIMEOUT_MS);
  return { world, id: Number(await world.giveNode('adoptChooser', chooser.backendNodeId)) };
}

export async function upload(step: Step, target: Target, ids: readonly string[]): Promise<Phrase> {
  const chosen = ids.map((id) => step.file(id));
  const input = await fileInputFor(step, target);
  const { world, id } = input;
  if (chosen.length > 1 && !(await world.call('field', id)).multiple)
    throw new ActionError(['That input takes only one file']);
  const files = chosen.map(({ name, size, sha256 }) => ({ name, size, sha256 }));
  const { name } = await admitOn(step, input, 'upload', (control) => ({ kind: 'upload', control, files }));
  const [objectId] = await Promise.all([world.handleOf(id), world.call('beginAction')]);
  step.signal.throwIfAborted();
  const done = (step.done = phrase`Put ${listPhrase(files.map((file) => file.name))} in ${name}`);
  step.link.activity.begin();
  const setting = world.session.send('DOM.setFileInputFiles', { objectId, files: chosen.map(({ path }) => path) });
  await step.patience.limit(setting, CALL_TIMEOUT_MS);
  await settle(step, 'nothing', world);
  return done;
}
