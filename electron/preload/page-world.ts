// Runs in each frame's own world before the page's scripts. It keeps pages working where the main process has shut
// the native route, so a page that undoes or avoids it can send nothing more.
import { delayRevokingPdfs } from './lasting-pdf-blobs.ts';
import { LINE_EVENTS, type PageQuestion, type Unavailable } from './page-contract.ts';
import { patch } from './page-patch.ts';
import { explainCalls, explainPasskeys } from './page-unavailable.ts';

type Global = typeof window;

const frameWindow = Object.getOwnPropertyDescriptor(HTMLIFrameElement.prototype, 'contentWindow')?.get;
const furnished = new WeakSet<object>();

const line = new Comment();
// Pages replace both of these with their own.
const put = line.dispatchEvent.bind(line);
const Question = CustomEvent;
let answer: string | null = null;
line.addEventListener(LINE_EVENTS.answer, (event) => (answer = (event as CustomEvent<string | null>).detail));
window.dispatchEvent(new FocusEvent(LINE_EVENTS.handOver, { relatedTarget: line }));

function ask(detail: PageQuestion): string | null {
  answer = null;
  put(new Question(LINE_EVENTS.question, { detail }));
  return answer;
}

function dialog(type: 'alert' | 'confirm' | 'prompt', [message = '', text = '']: unknown[]): string | null {
  return ask({ type, message: String(message), defaultText: type === 'prompt' ? String(text) : '' });
}

function tell(unavailable: Unavailable): void {
  ask({ unavailable });
}

function furnish(global: Global): void {
  furnished.add(global.Document);
  patch(global, 'alert', (args) => void dialog('alert', args));
  patch(global, 'confirm', (args) => dialog('confirm', args) !== null);
  patch(global, 'prompt', (args) => dialog('prompt', args));
  explainCalls(global, tell);
  explainPasskeys(global, tell);
  // Sites test for this and fall back on sockets or requests, which can be gated.
  Reflect.deleteProperty(global, 'WebTransport');

  // The print dialog would cover the chrome. The user prints from the menu.
  patch(global, 'print', () => {});
  patch(global.Document.prototype, 'execCommand', ([name, ...rest], original) => {
    const command = String(name);
    return command.toLowerCase() !== 'print' && original(command, ...rest);
  });

  // Electron runs no preload in a frame whose window is touched before it has loaded, so its parent stands in.
  global.document.addEventListener(
    'load',
    ({ target }) => target instanceof global.HTMLIFrameElement && furnishFrame(target),
    true,
  );
  for (const name of ['contentWindow', 'contentDocument']) {
    patch(global.HTMLIFrameElement.prototype, name, function (this: HTMLIFrameElement, _args, original) {
      furnishFrame(this);
      return original();
    });
  }
}

function furnishFrame(frame: HTMLIFrameElement): void {
  const global: Global | null = frameWindow?.call(frame);
  // Another origin's window has no prototype to see.
  if (global && Object.getPrototypeOf(global) && !furnished.has(global.Document)) furnish(global);
}

furnish(window);
delayRevokingPdfs();
