import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Debugger, WebContents } from 'electron';
import type { TabSession } from '../agent/browser.ts';
import { targetOf } from './cdp-transport.ts';

/**
 * A session that goes straight to the debugger. An action makes about ten calls, and each would cost twice as much
 * through Playwright. Replies and events are passed on a turn late, as Playwright's are, which keeps all of them in order.
 */
export async function openSession(tab: WebContents, carrier: Debugger): Promise<TabSession> {
  const { targetId } = await targetOf(tab, carrier);
  const { sessionId } = await carrier.sendCommand('Target.attachToTarget', { targetId, flatten: true });
  const events = new EventEmitter();

  function close(): void {
    carrier.off('message', receive).off('detach', close);
    setImmediate(() => events.emit('close'));
  }

  function receive(_event: unknown, method: string, params: { sessionId?: string }, from: string): void {
    if (method === 'Target.detachedFromTarget' && params.sessionId === sessionId) close();
    else if (from === sessionId && events.listenerCount(method) > 0) setImmediate(() => events.emit(method, params));
  }

  carrier.on('message', receive).on('detach', close);
  await nextTurn();
  // The protocol's events are typed by name, which an emitter cannot express.
  return Object.assign(events as unknown as TabSession, {
    send: async (method: string, params: object = {}) =>
      carrier.sendCommand(method, params, sessionId).finally(nextTurn),
    detach: (): Promise<void> => carrier.sendCommand('Target.detachFromTarget', { sessionId }),
  });
}
