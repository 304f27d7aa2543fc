import type { Session } from 'electron';
import { expect, test } from 'vitest';
import type { Boundary } from '../../agent/gate/contract.ts';
import { guardPermissions } from './permissions.ts';

type Handler = (...args: unknown[]) => unknown;

// The arguments are those of Electron 45. Before it, screen capture came as `media` with no types.
test.each([
  ['media', ['video'], true],
  ['media', ['audio', 'video'], true],
  ['media', [], false],
  ['display-capture', ['video'], false],
  ['display-capture', ['audio'], false],
])('with the camera and microphone granted, %s for %j is granted: %s', async (permission, mediaTypes, granted) => {
  const handlers: Record<string, Handler> = {};
  const session = new Proxy({}, { get: (_, name: string) => (handler: Handler) => (handlers[name] = handler) });
  const boundary = { requestPermission: async () => true, hasPermission: () => true, refused() {} };
  guardPermissions(session as Session, boundary as unknown as Boundary);
  const requestingUrl = 'https://meet.example/';
  const answer = new Promise((resolve) =>
    handlers.setPermissionRequestHandler!(null, permission, resolve, { requestingUrl, mediaTypes }),
  );
  expect(await answer).toBe(granted);
  const mediaType = mediaTypes[0];
  expect(handlers.setPermissionCheckHandler!(null, permission, requestingUrl, { mediaType })).toBe(granted);
});
