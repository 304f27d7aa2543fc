/** Marks an app that a command started, and that quits when its last command has gone. */
export const FOR_COMMAND = '--for-command';
export const SELF_TEST = '--self-test';
