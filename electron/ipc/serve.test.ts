import type { WebContents } from 'electron';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { latch } from '../latch.ts';
import { CHROME_URL } from '../window-chrome.ts';
import { command } from './channel.ts';
import { serveChrome } from './serve.ts';

vi.mock('electron', () => ({}));

test('takes commands from the chrome’s main frame, and from no other frame or document', async () => {
  const mainFrame = { url: CHROME_URL };
  const ipc = { handle: vi.fn(), on: vi.fn() };
  const approve = vi.fn(() => 'done');
  serveChrome({ mainFrame, ipc } as unknown as WebContents).serve({ approve: command(z.void(), approve) });
  const send = (senderFrame: unknown) => ipc.handle.mock.calls[0]![1]({ senderFrame }, 'approve');

  expect(await send(mainFrame)).toEqual({ value: 'done' });
  expect(await send({ url: CHROME_URL })).toHaveProperty('error');
  expect(await send(null)).toHaveProperty('error');
  mainFrame.url = 'https://example.com/';
  expect(await send(mainFrame)).toHaveProperty('error');
  expect(approve).toHaveBeenCalledOnce();
});

test('keeps a command that comes while the app is still starting', async () => {
  const mainFrame = { url: CHROME_URL };
  const ipc = { handle: vi.fn(), on: vi.fn() };
  const wired = latch();
  const server = serveChrome({ mainFrame, ipc } as unknown as WebContents, wired.opened);
  const reply = ipc.handle.mock.calls[0]![1]({ senderFrame: mainFrame }, 'late');

  await new Promise(setImmediate);
  server.serve({ late: command(z.void(), () => 'done') });
  wired.open();
  expect(await reply).toEqual({ value: 'done' });
});
