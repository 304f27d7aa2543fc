import { ActionError, ignore } from './errors.ts';
import type { Step } from './step.ts';
import { sourceOf } from './views.ts';
import { CALL_TIMEOUT_MS, type World } from './world.ts';

const JPEG_QUALITY = 70;

async function survey({ gate }: Step, world: World): Promise<{ origin: string; texts: string[] }> {
  const { secrets, texts, ...address } = await world.call('textsOnScreen');
  for (const secret of secrets) gate.noteSecret(secret);
  return { origin: sourceOf(world, address), texts };
}

/** A JPEG of the screen, in base64. If any frame cannot hide its secrets, there is no picture. */
export async function screenshot(step: Step): Promise<string> {
  const { gate, link } = step;
  const worlds = link.worlds();
  link.highlight.hide();
  try {
    const frames = await Promise.all(worlds.map(async (world) => ({ world, ...(await survey(step, world)) })));
    await Promise.all(
      frames.map(async ({ world, origin, texts }) => {
        const redacted = texts.map((text) => gate.redact(text));
        const secret = texts.flatMap((text, index) => (text === redacted[index] ? [] : index));
        if (!(await world.call('mask', secret)))
          throw new ActionError(['A secret on this page cannot be masked, so no screenshot was taken']);
        if (texts.length > 0) gate.saw(origin, redacted.join('\n'));
      }),
    );
    const capture = link.session.send('Page.captureScreenshot', { format: 'jpeg', quality: JPEG_QUALITY });
    return (await step.patience.limit(capture, CALL_TIMEOUT_MS)).data;
  } finally {
    for (const world of worlds) world.call('unmask').catch(ignore);
  }
}
