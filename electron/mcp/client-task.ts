import type { TaskRecord } from '../../agent/task-record.ts';
import type { TaskSession } from '../../agent/task-session.ts';
import type { App } from '../app.ts';
import type { TaskRequest } from '../tasks/tasks.ts';

export type ClientRequest = Omit<TaskRequest, 'driver'>;

/** A task whose driver is an MCP client. */
export interface ClientTask {
  /** Null if the task ended before it could be driven, as when the user denies its mandate. */
  readonly session: Promise<TaskSession | null>;
  record(): TaskRecord;
  /** What its mandate held that is not in its text. */
  rejected(): readonly string[];
  /** Denies this task's open card and every later one, until the returned function is called. */
  denyCards(): () => void;
  /** Ends the task, if it has not ended, and gives its record. */
  finish(): Promise<TaskRecord>;
  stop(): void;
  complete(): void;
}

export async function startClientTask(app: App, client: string, request: ClientRequest): Promise<ClientTask> {
  let onSession: (session: TaskSession) => void;
  const started = new Promise<TaskSession>((resolve) => (onSession = resolve));
  let release = (): void => {};
  const task = await app.tasks.start({
    ...request,
    driver: {
      // The name is the client's own claim.
      label: `MCP client ${client.replace(/[^\w .-]/g, '').slice(0, 40)}`.trim(),
      scripted: false,
      run: (session) =>
        new Promise((resolve) => {
          release = (): void => resolve('');
          session.signal.addEventListener('abort', release);
          onSession(session);
        }),
    },
  });

  return {
    session: Promise.race([started, task.finished.then(() => null)]),
    record: () => task.record(),
    rejected: () => task.mandate.rejected,
    denyCards(): () => void {
      const deny = (): void => {
        const card = app.approvals.current();
        if (card && !task.ended) app.approvals.answer({ id: card.id, approve: false });
      };
      deny();
      return app.approvals.subscribe(deny);
    },
    finish(): Promise<TaskRecord> {
      release();
      return task.finished;
    },
    stop: () => task.stop(),
    complete: () => task.complete(),
  };
}
