import type { Session } from 'electron';
import type { Boundary } from '../../agent/gate/contract.ts';
import { originOf } from '../../policy/address.ts';
import { phrase } from '../../policy/phrase.ts';
import { refusal } from './refusal.ts';

/** Chromium's names for what the user can grant, with the names that cards and the policy file use. */
const GRANTABLE: Readonly<Record<string, string>> = {
  'clipboard-read': 'clipboard',
  'clipboard-sanitized-write': 'clipboard',
  'deprecated-sync-clipboard-read': 'clipboard',
  geolocation: 'location',
  notifications: 'notifications',
  audio: 'microphone',
  video: 'camera',
};

/** What else a page may have tried. Nothing can grant these, nor any that is not listed. */
const ATTEMPTS: Readonly<Record<string, string>> = {
  fullscreen: 'cover the whole screen',
  pointerLock: 'capture the pointer',
  keyboardLock: 'capture the keyboard',
  openExternal: 'open another application',
  media: 'record the screen',
  'display-capture': 'record the screen',
  fileSystem: 'use files on this computer',
};

export function guardPermissions(session: Session, boundary: Boundary): void {
  async function request(origin: string, permission: string, mediaTypes: readonly string[]): Promise<boolean> {
    // Screen capture has media types too, from Electron 45 on. Only `media` means a camera or a microphone.
    for (const asked of permission === 'media' && mediaTypes.length > 0 ? mediaTypes : [permission]) {
      const name = GRANTABLE[asked];
      if (!name || origin === 'null') {
        const attempt = ATTEMPTS[asked] ? [ATTEMPTS[asked]] : phrase`use the permission ${asked}`;
        boundary.refused(refusal('permission', phrase`The page tried to ${attempt}, which is never allowed.`), origin);
        return false;
      }
      if (!(await boundary.requestPermission(origin, name))) return false;
    }
    return true;
  }

  session.setPermissionRequestHandler((_contents, permission, answer, details) => {
    const mediaTypes = ('mediaTypes' in details && details.mediaTypes) || [];
    void request(originOf(details.requestingUrl), permission, mediaTypes).then(answer);
  });
  session.setPermissionCheckHandler((_contents, permission, origin, { mediaType }) => {
    const name = GRANTABLE[(permission === 'media' && mediaType) || permission];
    return name !== undefined && boundary.hasPermission(originOf(origin), name);
  });
  // USB, HID and serial devices. With no chooser listening, Electron also cancels every request to pick one.
  session.setDevicePermissionHandler(() => false);
}
