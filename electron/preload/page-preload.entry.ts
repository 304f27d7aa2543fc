import { ipcRenderer, webFrame } from 'electron';
import pageWorld from 'bundled:./page-world.ts';
import { startPdfViewer } from '../pdf/start-viewer.ts';
import { LINE_EVENTS, PAGE_CHANNELS, type PageQuestion } from './page-contract.ts';

function answer(line: EventTarget, question: PageQuestion): void {
  if ('unavailable' in question) return ipcRenderer.send(PAGE_CHANNELS.unavailable, question.unavailable);
  const detail: unknown = ipcRenderer.sendSync(PAGE_CHANNELS.dialog, question);
  line.dispatchEvent(new CustomEvent(LINE_EVENTS.answer, { detail }));
}

window.addEventListener(
  LINE_EVENTS.handOver,
  (handOver) => {
    const line = (handOver as FocusEvent).relatedTarget;
    line?.addEventListener(LINE_EVENTS.question, (event) => answer(line, (event as CustomEvent<PageQuestion>).detail));
  },
  { once: true },
);
void webFrame.executeJavaScript(pageWorld);
void startPdfViewer();

// The main process sees input to the top frame's process only.
if (window !== window.top) {
  for (const type of ['pointerdown', 'keydown']) {
    window.addEventListener(type, (event) => event.isTrusted && ipcRenderer.send(PAGE_CHANNELS.input), true);
  }
}

window.addEventListener('input', (event) => event.isTrusted && ipcRenderer.send(PAGE_CHANNELS.edit), true);
