/** Between the main process and the unseen pages that copy an origin's storage. */
export const STORAGE_CHANNEL = 'countersign:site-storage';

/** Sent to a page with a port, whose other end the other page gets. */
export type StorageRole = 'give' | 'take';

/** What a page answers once it has done its part: that there was nothing, something, or a token that may rotate. */
export const STORAGE_REPORTS = ['nothing', 'data', 'rotating', 'failed'] as const;
export type StorageReport = (typeof STORAGE_REPORTS)[number];
