import type { WebContents } from 'electron';
import { z } from 'zod';
import type { PageDialog } from '../../agent/browser.ts';
import type { OpenDialog } from '../ipc/tab-state.ts';
import { PAGE_CHANNELS } from '../preload/page-contract.ts';

const MAX_DIALOG_CHARACTERS = 2000;

const text = z.string().transform((value) => value.slice(0, MAX_DIALOG_CHARACTERS));
const requestSchema = z.object({ type: z.enum(['alert', 'confirm', 'prompt']), message: text, defaultText: text });

let lastId = 0;

/** A tab's `alert()`, `confirm()` and `prompt()`. The frame that asked is blocked until its dialog is answered. */
export class Dialogs {
  #open: (OpenDialog & PageDialog) | null = null;
  readonly #listeners = new Set<() => void>();

  constructor(contents: WebContents, onChange: () => void) {
    contents.ipc.on(PAGE_CHANNELS.dialog, (event, message: unknown) => {
      const request = requestSchema.safeParse(message).data;
      // A frame in another process may ask while one is open.
      if (!request || !event.senderFrame || this.#open) {
        event.returnValue = null;
        return;
      }
      const id = ++lastId;
      const answer = (accept: boolean, entered = request.defaultText): void => {
        if (this.#open?.id !== id) return;
        this.#open = null;
        event.returnValue = accept ? entered : null;
        onChange();
      };
      this.#open = { ...request, id, origin: event.senderFrame.origin, hadKeyboard: contents.isFocused(), answer };
      onChange();
      for (const listener of this.#listeners) listener();
    });
    contents.on('render-process-gone', () => this.dismiss());
  }

  current(): (OpenDialog & PageDialog) | null {
    return this.#open;
  }

  state(): OpenDialog | null {
    if (!this.#open) return null;
    const { answer: _, ...shown } = this.#open;
    return shown;
  }

  onOpen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  dismiss(): void {
    this.#open?.answer(false);
  }
}
