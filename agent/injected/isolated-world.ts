// Runs in an isolated world of every frame, before the page's own scripts.
import { api, nodeApi, type Api } from './api.ts';
import { isSecretField } from './fields.ts';
import { listenForInput, targetOf } from './guard.ts';
import { forgetLabels } from './labels.ts';
import { ProblemError } from './problem.ts';
import { API_NAME, SECRET_BINDING, type Reply } from './protocol.ts';

/** Replies are JSON text, which CDP carries much faster than a structure. */
async function call(method: keyof Api, args: unknown[]): Promise<string> {
  let reply: Reply<unknown>;
  forgetLabels();
  try {
    reply = { value: await Reflect.apply(api[method], null, args) };
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    reply = { problem: error.problem };
  }
  return JSON.stringify(reply);
}

/** Reports a secret as soon as it is complete, since the page that holds it may be gone by the next observation. */
function watchSecrets(event: Event): void {
  const field = targetOf(event);
  if (!field || !isSecretField(field) || !field.value) return;
  const complete = event.type === 'change' || (event instanceof KeyboardEvent && event.key === 'Enter');
  if (complete) Reflect.apply(Reflect.get(globalThis, SECRET_BINDING), null, [field.value]);
}

if (!Object.hasOwn(globalThis, API_NAME)) {
  Object.defineProperty(globalThis, API_NAME, { value: { call, ...nodeApi } });
  listenForInput();
  for (const type of ['input', 'change', 'keydown']) addEventListener(type, watchSecrets, true);
}
