export const PDF_TYPE = 'application/pdf';
/** Gives a frame one of the viewer's own files, by its path under `dist/app/pdf`. */
export const PDF_ASSET_CHANNEL = 'page:pdf-asset';
export const VIEWER_FILE = 'viewer/viewer.js';
/** The event by which the viewer's world asks for such a file. The answer is an event named after the file. */
export const ASSET_EVENT = 'pdf-asset';
