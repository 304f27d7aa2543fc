import { parse } from 'tldts';
import { classifyHost } from '../../policy/address.ts';

const SEARCH_URL = 'https://duckduckgo.com/?';
/** A scheme, unless what follows the colon is a port. */
const SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i;
/** Search operators, which look like schemes. */
const OPERATOR = /^(site|filetype|intitle|inurl|intext|define):(?!\/\/)/i;

export function searchUrl(words: string): string {
  return SEARCH_URL + new URLSearchParams({ q: words }).toString();
}

/** The address that the user means by what they typed in the address bar. */
export function addressFromInput(text: string): string {
  if (OPERATOR.test(text)) return searchUrl(text);
  if (/^[a-z]+:\/\//i.test(text) || (SCHEME.test(text) && !/\s/.test(text))) return text;
  const url = URL.parse(`https://${text}`);
  // A bare number parses as an IP address, and a mail address as a user name and host.
  if (!url || url.username || /^\d+(\.\d+)?$/.test(text)) return searchUrl(text);
  if (classifyHost(url.hostname) === 'loopback') return new URL(`http://${text}`).href;
  const { isIp, domain } = parse(url.hostname);
  return isIp || domain || url.port ? url.href : searchUrl(text);
}
