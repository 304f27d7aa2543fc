import { Menu, type BrowserWindow, type MenuItemConstructorOptions as Item } from 'electron';
import type { Shortcut } from './ipc/tab-state.ts';
import { showTextMenu } from './menus-context.ts';
import type { Tabs } from './tabs/tabs.ts';

const MAC = process.platform === 'darwin';
const SEPARATOR: Item = { type: 'separator' };

/** A menu item, with a hidden twin for each further shortcut. */
function item(label: string, [accelerator, ...others]: string[], run: () => void): Item[] {
  const click = (): void => run();
  return [
    { label, accelerator, click },
    ...others.map((keys) => ({ label, accelerator: keys, click, visible: false })),
  ];
}

function template(tabs: Tabs, send: (shortcut: Shortcut) => void): Item[] {
  const file: Item[] = [
    ...item('New Tab', ['CmdOrCtrl+T'], () => {
      tabs.openUserTab();
      send('focus-address');
    }),
    ...item('Open Address…', ['CmdOrCtrl+L', 'F6', ...(MAC ? [] : ['Alt+D'])], () => send('focus-address')),
    ...item('Close Tab', ['CmdOrCtrl+W'], () => send('close')),
    ...item('Reopen Closed Tab', ['CmdOrCtrl+Shift+T'], () => tabs.reopen()),
    SEPARATOR,
    ...item('Print…', ['CmdOrCtrl+P'], () => tabs.active()?.contents.print()),
    ...item('Settings', ['CmdOrCtrl+,'], () => send('show-settings')),
    SEPARATOR,
    { role: MAC ? 'close' : 'quit', accelerator: MAC ? 'Cmd+Shift+W' : 'Ctrl+Q' },
  ];
  const edit: Item[] = [
    ...(['undo', 'redo', 'cut', 'copy', 'paste', 'selectAll'] as const).map((role) => ({ role })),
    SEPARATOR,
    ...item('Find…', ['CmdOrCtrl+F'], () => send('find')),
    ...item('Find Next', ['CmdOrCtrl+G', 'F3'], () => send('find-next')),
    ...item('Find Previous', ['CmdOrCtrl+Shift+G', 'Shift+F3'], () => send('find-previous')),
  ];
  const view: Item[] = [
    ...item('Reload', ['CmdOrCtrl+R', 'F5'], () => tabs.active()?.reload()),
    SEPARATOR,
    ...item('Zoom In', ['CmdOrCtrl+=', 'CmdOrCtrl+Plus', 'CmdOrCtrl+numadd'], () => tabs.active()?.zoom('in')),
    ...item('Zoom Out', ['CmdOrCtrl+-', 'CmdOrCtrl+numsub'], () => tabs.active()?.zoom('out')),
    ...item('Actual Size', ['CmdOrCtrl+0'], () => tabs.active()?.zoom('reset')),
    SEPARATOR,
    ...item('Larger Interface', ['CmdOrCtrl+Alt+='], () => tabs.zoomChrome('in')),
    ...item('Smaller Interface', ['CmdOrCtrl+Alt+-'], () => tabs.zoomChrome('out')),
    ...item('Normal Interface', ['CmdOrCtrl+Alt+0'], () => tabs.zoomChrome('reset')),
    SEPARATOR,
    { role: 'togglefullscreen' },
  ];
  const go: Item[] = [
    ...item('Back', [MAC ? 'Cmd+[' : 'Alt+Left'], () => tabs.active()?.go(-1)),
    ...item('Forward', [MAC ? 'Cmd+]' : 'Alt+Right'], () => tabs.active()?.go(1)),
    SEPARATOR,
    ...item('Next Tab', ['Ctrl+Tab', 'Ctrl+PageDown'], () => tabs.selectNext(1)),
    ...item('Previous Tab', ['Ctrl+Shift+Tab', 'Ctrl+PageUp'], () => tabs.selectNext(-1)),
    ...Array.from({ length: 8 }, (_, index) =>
      item(`Tab ${index + 1}`, [`CmdOrCtrl+${index + 1}`], () => tabs.selectAt(index)),
    )
      .flat()
      .map((entry, index) => ({ ...entry, visible: index === 0 })),
    ...item('Last Tab', ['CmdOrCtrl+9'], () => tabs.selectAt(-1)),
    SEPARATOR,
    ...item('Bookmark This Page', ['CmdOrCtrl+D'], () => send('bookmark')),
    ...item('Bookmarks and Visits', ['CmdOrCtrl+Shift+O'], () => send('show-places')),
    ...item('Downloads', ['CmdOrCtrl+J'], () => send('show-downloads')),
  ];
  const task: Item[] = [
    ...item('Go to Task', ['CmdOrCtrl+K'], () => send('focus-task')),
    ...item('Stop Task', ['CmdOrCtrl+.'], () => send('stop-task')),
    SEPARATOR,
    ...item('History', [MAC ? 'Cmd+Y' : 'Ctrl+H'], () => send('show-history')),
  ];
  return [
    ...(MAC ? [{ role: 'appMenu' } as const] : []),
    { label: '&File', submenu: file },
    { label: '&Edit', submenu: edit },
    { label: '&View', submenu: view },
    { label: '&Go', submenu: go },
    { label: '&Task', submenu: task },
    ...(MAC ? [{ role: 'windowMenu' } as const] : []),
  ];
}

/** `send` hands a shortcut, and the keyboard, to the chrome. */
export function installMenus(window: BrowserWindow, tabs: Tabs, send: (shortcut: Shortcut) => void): void {
  const menu = Menu.buildFromTemplate(template(tabs, send));
  Menu.setApplicationMenu(menu);
  // There is one menu bar, however many windows.
  window.on('focus', () => Menu.getApplicationMenu() === menu || Menu.setApplicationMenu(menu));
  window.webContents.on('context-menu', (_event, target) => showTextMenu(window, target));
  window.on('app-command', (_event, command) => {
    if (command === 'browser-backward') tabs.active()?.go(-1);
    if (command === 'browser-forward') tabs.active()?.go(1);
  });
}
