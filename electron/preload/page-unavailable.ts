import type { Unavailable } from './page-contract.ts';
import { patch } from './page-patch.ts';

type Global = typeof window;
type Tell = (what: Unavailable) => void;

/** Electron has no prompt for passkeys, so a page would wait for minutes with nothing to show. Windows has its own. */
const SYSTEM_PROMPTS = navigator.platform === 'Win32';

/** Whether a key that is plugged in could answer, which needs no prompt. */
function suitsSecurityKey({
  allowCredentials,
  authenticatorSelection,
}: Partial<PublicKeyCredentialRequestOptions & PublicKeyCredentialCreationOptions>): boolean {
  return (
    authenticatorSelection?.authenticatorAttachment === 'cross-platform' ||
    Array.from(allowCredentials ?? []).some(({ transports }) => !transports?.length || transports.includes('usb'))
  );
}

export function explainPasskeys(global: Global, tell: Tell): void {
  if (SYSTEM_PROMPTS || !global.CredentialsContainer) return;
  for (const name of ['get', 'create']) {
    patch(global.CredentialsContainer.prototype, name, (args, original) => {
      const { publicKey, mediation } = (args[0] ?? {}) as CredentialRequestOptions;
      // A conditional request only offers passkeys beside a field, and waiting for ever is what it is meant to do.
      if (!publicKey || mediation === 'conditional') return original(...args);
      const usable = suitsSecurityKey(publicKey);
      tell(usable ? 'security-key' : 'passkey');
      if (usable) return original(...args);
      return global.Promise.reject(new global.DOMException('This browser has no passkeys.', 'NotAllowedError'));
    });
  }
}

/** A call's packets cannot be gated, and none would leave. It fails at once instead of ringing for ever. */
export function explainCalls(global: Global, tell: Tell): void {
  if (!global.RTCPeerConnection) return;
  const refusing = new Proxy(global.RTCPeerConnection, {
    construct(): never {
      // Scripts that fingerprint a browser make one as the page loads, and the user has asked for nothing.
      if (global.navigator.userActivation.hasBeenActive) tell('call');
      throw new global.DOMException('This browser makes no peer connections.', 'NotSupportedError');
    },
  });
  Object.assign(global, { RTCPeerConnection: refusing, webkitRTCPeerConnection: refusing });
  refusing.prototype.constructor = refusing;
}
