import type { BrowserAction } from './actions.ts';

/** What a step is called while it runs. It names nothing from the action, whose text may hold a secret. */
export const RUNNING_STEPS: Readonly<Record<BrowserAction['action'], string>> = {
  navigate: 'Opening a page',
  back: 'Going back',
  click: 'Clicking',
  type: 'Typing',
  fill: 'Filling in fields',
  select: 'Choosing an option',
  press: 'Pressing a key',
  hover: 'Pointing at an element',
  drag: 'Dragging',
  scroll: 'Scrolling',
  wait: 'Waiting',
  observe: 'Looking at the page',
  find: 'Searching the page',
  read: 'Reading the page',
  screenshot: 'Taking a screenshot',
  upload: 'Choosing a file',
  dialog: "Answering the page's dialog",
  tab: 'Switching tabs',
  tool: "Calling one of the page's tools",
  request_card: 'Asking for a card',
  keep_download: 'Asking to keep a download',
};
