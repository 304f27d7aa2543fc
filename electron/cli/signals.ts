import { EXIT } from './exit-codes.ts';

/** In the packaged command Chromium takes Ctrl+C from Node and quits with 0, which would report a task as finished. */
export async function reclaimInterrupt(): Promise<void> {
  if (process.type !== 'browser') return;
  const { app } = await import('electron');
  app.on('before-quit', (event) => {
    event.preventDefault();
    if (!process.emit('SIGINT', 'SIGINT')) app.exit(EXIT.stopped);
  });
}
