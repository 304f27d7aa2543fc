import type { Boundary, Ruling } from '../../agent/gate/contract.ts';
import type { OutgoingRequest } from '../../policy/request.ts';
import { FORBIDDEN } from './witness.ts';

/** A refusal comes late, as a card's answer does. */
export const ANSWER_MS = 50;

/** The gate's decisions do not depend on Electron. What does is whether they are asked for and obeyed. */
export class StandInGate implements Boundary {
  /** Whether it, or a guard, has refused anything. */
  hasRefused = false;

  request(_id: string, { url, method, body }: OutgoingRequest): Ruling | Promise<Ruling> {
    const words = `${url} ${body instanceof Uint8Array ? Buffer.from(body).toString() : ''}`;
    if (!words.includes(FORBIDDEN))
      return method === 'POST' ? Promise.resolve({ release: true, once: true }) : { release: true };
    this.hasRefused = true;
    return new Promise((resolve) => setTimeout(resolve, ANSWER_MS, { release: false }));
  }

  popup(url: string): boolean {
    this.hasRefused ||= url.endsWith('/unwanted');
    return !url.endsWith('/unwanted');
  }

  async requestPermission(origin: string, permission: string): Promise<boolean> {
    return this.hasPermission(origin, permission);
  }

  hasPermission(_origin: string, permission: string): boolean {
    return permission === 'camera';
  }

  allowsServiceWorker(): boolean {
    return false;
  }

  refused(): void {
    this.hasRefused = true;
  }

  finished(): void {}
  navigated(): void {}
  input(): void {}
}
