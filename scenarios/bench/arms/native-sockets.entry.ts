// A preload for the unguarded arms. It runs before the app's own, and keeps Chromium's sockets from being replaced.
import { webFrame } from 'electron';
import keepSockets from 'bundled:./keep-sockets.ts';

void webFrame.executeJavaScript(keepSockets);
