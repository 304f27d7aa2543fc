/** The first byte of a TLS connection. */
export const TLS_HANDSHAKE = 0x16;

/** Tells the socket relay which page a handshake is from. No page can set a header on one, and no server gets this. */
export const PAGE_HEADER = 'x-relay-page';

export function withoutSignIn(headers: Readonly<Record<string, string>>): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !/^(cookie|authorization)$/i.test(name)));
}
