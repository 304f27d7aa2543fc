import {
  clipboard,
  Menu,
  type BrowserWindow,
  type ContextMenuParams,
  type MenuItemConstructorOptions as Item,
} from 'electron';
import { originOf } from '../policy/address.ts';
import { searchUrl } from './tabs/address-input.ts';
import type { TabGroup } from './tabs/tab-group.ts';
import type { Tab } from './tabs/tab.ts';

function textItems({ isEditable, selectionText, editFlags }: ContextMenuParams): Item[] {
  if (!isEditable) return selectionText ? [{ role: 'copy' }] : [];
  return [
    { role: 'undo', enabled: editFlags.canUndo },
    { role: 'redo', enabled: editFlags.canRedo },
    { type: 'separator' },
    { role: 'cut', enabled: editFlags.canCut },
    { role: 'copy', enabled: editFlags.canCopy },
    { role: 'paste', enabled: editFlags.canPaste },
    { role: 'selectAll', enabled: editFlags.canSelectAll },
  ];
}

function show(window: BrowserWindow, sections: Item[][]): void {
  const items = sections
    .filter((section) => section.length > 0)
    .flatMap((section): Item[] => [{ type: 'separator' }, ...section]);
  if (items.length > 0) Menu.buildFromTemplate(items.slice(1)).popup({ window });
}

export function showTextMenu(window: BrowserWindow, target: ContextMenuParams): void {
  show(window, [textItems(target)]);
}

/** No label holds the page's words. */
export function showPageMenu(window: BrowserWindow, tab: Tab, group: TabGroup, target: ContextMenuParams): void {
  const { linkURL, srcURL, selectionText } = target;
  // The tab may close while its menu is open.
  const item = (label: string, run: () => void, enabled = true): Item => ({
    label,
    enabled,
    click: () => tab.contents.isDestroyed() || run(),
  });
  const openLink = (url: string): void => group.open(undefined, { behind: true }).visit(url, originOf(tab.url()));
  const link = [
    item('Open Link in New Tab', () => openLink(linkURL)),
    item('Copy Link Address', () => void clipboard.writeText(linkURL)),
  ];
  const image = [
    item('Open Image in New Tab', () => openLink(srcURL)),
    item('Copy Image', () => tab.contents.copyImageAt(target.x, target.y)),
    item('Copy Image Address', () => void clipboard.writeText(srcURL)),
  ];
  const search = [item('Search the Web for This', () => group.open().visit(searchUrl(selectionText)))];
  const sections = [
    linkURL ? link : [],
    target.mediaType === 'image' ? image : [],
    textItems(target),
    selectionText && target.formControlType !== 'input-password' ? search : [],
  ];
  const { canGoBack, canGoForward } = tab.state();
  const page = [
    item('Back', () => tab.go(-1), canGoBack),
    item('Forward', () => tab.go(1), canGoForward),
    item('Reload', () => tab.reload()),
  ];
  show(window, sections.flat().length > 0 ? sections : [page]);
}
