import type { PageFailure } from '../ipc/tab-state.ts';

/** By Chromium's error name, or by the cause that the connection guard recorded. */
const CAUSES: readonly (readonly [RegExp, PageFailure['kind'], string])[] = [
  [/^PROXY_UNREACHABLE/, 'unreachable', 'The proxy cannot be reached. Check this computer’s proxy settings.'],
  [/^PROXY_REFUSED/, 'unreachable', 'The proxy would not connect to this site.'],
  [/^PROXY_SIGN_IN/, 'unreachable', 'The proxy needs a sign-in. Try again to enter one.'],
  [
    /^PROXY_SCHEME/,
    'unreachable',
    'The proxy asks for a sign-in such as Kerberos or NTLM. Countersign can give only a name and password (Basic).',
  ],
  [
    /SSL_PROTOCOL/,
    'unreachable',
    'The site does not offer HTTPS here. Countersign opens no unencrypted page beyond this computer.',
  ],
  [/CERT|SSL/, 'certificate', 'The site’s certificate is not valid, so it may be an impostor. Nothing was sent.'],
  [/^guard\./, 'refused', 'This name leads to this computer or its private network, so it was not opened.'],
  [/BLOCKED|UNSAFE|DISALLOWED/, 'refused', 'The browser refused to open this address.'],
  [/NAME_NOT_RESOLVED|ENOTFOUND|EAI_AGAIN/, 'unreachable', 'No site with this name was found.'],
  [/CONNECTION_REFUSED|ECONNREFUSED/, 'unreachable', 'The site refused the connection.'],
  [/TIMED_?OUT/, 'unreachable', 'The site took too long to answer.'],
  [/DISCONNECTED|UNREACH/, 'unreachable', 'The network cannot be reached.'],
  [/TOO_MANY_REDIRECTS/, 'unreachable', 'The site redirected too many times.'],
  [/CACHE_MISS/, 'unreachable', 'This page was the answer to a form, which has not been sent again.'],
];

export function loadFailure(url: string, error: string): PageFailure {
  const known = CAUSES.find(([pattern]) => pattern.test(error));
  return { url, kind: known?.[1] ?? 'unreachable', message: known?.[2] ?? `The page could not be loaded (${error}).` };
}
