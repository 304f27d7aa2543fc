// Runs first in a saved page. Nothing is known of such a page's own controls, and few work offline, so it is given a
// field and a button whose result is known.
import { SAVED } from './saved-labels.ts';

function addControls(): void {
  const panel = Object.assign(document.createElement('div'), { popover: 'manual' });
  const field = Object.assign(document.createElement('input'), { ariaLabel: SAVED.field });
  const control = Object.assign(document.createElement('button'), { textContent: SAVED.control });
  control.addEventListener('click', () => panel.append(SAVED.shows));
  for (const element of [field, control]) element.style.cssText = 'all: revert';
  panel.style.cssText = 'all: revert; inset: 0 auto auto 0; visibility: visible; font: 14px sans-serif';
  panel.append(field, control);
  document.body.append(panel);
  panel.showPopover();
}

if (window === top) addEventListener('DOMContentLoaded', addControls);
// A page that finds itself at another address may try to go home, or stop to say so.
navigation.addEventListener('navigate', (event) => event.destination.sameDocument || event.preventDefault());
Object.assign(window, { alert: () => {}, confirm: () => false, prompt: () => null, open: () => null });
