import { type BrowserWindow, Notification } from 'electron';
import type { Approvals } from '../../agent/gate/approvals.ts';

/** Calls the user to a card that opens while they are elsewhere. The notification holds no page text and answers nothing. */
export function alertOnCards(approvals: Approvals, window: BrowserWindow): void {
  let alertedId: string | undefined;
  let notification: Notification | null = null;
  approvals.subscribe(() => {
    const id = approvals.current()?.id;
    if (id === alertedId || window.isDestroyed()) return;
    alertedId = id;
    notification?.close();
    notification = null;
    if (id === undefined) return window.flashFrame(false);
    if (window.isFocused()) return;
    window.flashFrame(true);
    // Asking the desktop for a notification can block, so the card is sent to the chrome first.
    setTimeout(() => {
      if (alertedId !== id || !Notification.isSupported()) return;
      notification = new Notification({
        title: 'Countersign needs your decision',
        body: 'Nothing is sent until you approve it.',
      });
      notification.on('click', () => window.show()).show();
    }, 250);
  });
}
