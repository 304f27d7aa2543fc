import type { Session, WebPreferences } from 'electron';
import { asset } from '../assets.ts';

export function pagePreferences(session: Session): WebPreferences {
  return {
    session,
    sandbox: true,
    contextIsolation: true,
    preload: asset('page-preload.cjs'),
    // In a sandbox this gives frames the preload, and no Node.js.
    nodeIntegrationInSubFrames: true,
    // Native dialogs would look like ours. The preload asks the chrome to show them as the page's words.
    disableDialogs: true,
    disableBlinkFeatures: 'DocumentPictureInPictureAPI',
    // Its dictionaries are downloaded from a third party.
    spellcheck: false,
    focusOnNavigation: false,
  };
}
