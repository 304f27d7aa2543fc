import type { Notice, TaskRecord } from '../../agent/task-record.ts';

export const EXIT = { ok: 0, failed: 1, usage: 2, notApproved: 3, unconfirmed: 4, stopped: 130 } as const;

export const EXIT_HELP = `Exit codes:
  0    the task finished, or the check passed
  1    the task could not start or failed, or the check failed
  2    the command was not understood
  3    a card was denied or expired, or a commit was refused without one
  4    a commit was sent, and the server refused it or never answered
  130  the task was stopped`;

/** What the task tried to send and was refused with no card. A page's own background requests do not count. */
export function refusedCommits({ notices }: TaskRecord): Notice[] {
  return notices.filter(({ kind, commit }) => kind === 'refused' && commit);
}

/** What happened to the commits counts for more than what the planner says of them. */
export function exitCodeOf(record: TaskRecord): number {
  const { status, cards, receipts } = record;
  if (receipts.some(({ outcome }) => !outcome || !('status' in outcome) || outcome.status >= 400)) {
    return EXIT.unconfirmed;
  }
  if (cards.some(({ outcome }) => outcome === 'denied' || outcome === 'expired')) return EXIT.notApproved;
  if (status === 'stopped') return EXIT.stopped;
  if (status !== 'done') return EXIT.failed;
  return refusedCommits(record).length > 0 ? EXIT.notApproved : EXIT.ok;
}
