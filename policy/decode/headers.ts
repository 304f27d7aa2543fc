import type { Entry } from './entry.ts';
import type { Field } from './payload.ts';

/** Headers that only the browser can set. */
const BROWSER_HEADER =
  /^(?:sec-.*|proxy-.*|accept-(?:charset|encoding)|access-control-request-(?:headers|method)|connection|content-length|cookie|date|dnt|expect|host|keep-alive|origin|referer|te|trailer|transfer-encoding|upgrade|user-agent|via)$/;
const MEDIA = String.raw`(?:\*|application|audio|font|image|message|model|multipart|text|video)/[\w.+*-]{1,80}`;
const MEDIA_PARAMETER = String.raw`; ?(?:q=[\d.]{1,5}|v=b\d|charset="?[\w-]{1,20}"?|boundary="?[\w-]{1,70}"?)`;
const MEDIA_TYPE = `${MEDIA}(?:${MEDIA_PARAMETER}){0,2}`;
const LANGUAGE = String.raw`(?:\*|[a-z]{1,3}(?:-[a-z\d]{2,4}){0,2})(?:; ?q=[\d.]{1,5})?`;

const listOf = (item: string): RegExp => new RegExp(`^${item}(?:, ?${item}){0,15}$`, 'i');

/** Headers that the browser sets and a page may overwrite. They are left out only while they look like the browser's. */
const USUAL_VALUES = new Map([
  ['accept', listOf(MEDIA_TYPE)],
  ['accept-language', listOf(LANGUAGE)],
  ['cache-control', listOf(String.raw`(?:no-cache|no-store|max-age=0)`)],
  ['content-encoding', /^(?:gzip|deflate|br|identity)$/i],
  ['content-type', new RegExp(`^${MEDIA_TYPE}$`, 'i')],
  ['pragma', /^no-cache$/],
  ['priority', /^(?:u=\d(?:, i)?|i)$/],
  ['purpose', /^prefetch$/],
  ['range', /^bytes=\d{0,15}-\d{0,15}$/],
  ['service-worker', /^script$/],
  ['upgrade-insecure-requests', /^1$/],
  ['x-requested-with', /^XMLHttpRequest$/],
]);

/** A script can set a cookie, and some servers read cookies as they read fields. Other cookies are the sign-in. */
const COMMIT_COOKIE = /(?:^|; )(_?(?:to|b?cc|recipients?|payee|beneficiary|iban|amount))=([^;]*)/gi;
const OVERRIDE_NAME = /^(?:x-(?:http-)?method(?:-override)?|_{1,2}method_{0,2}|[_$]?http[_-]?method)$/i;
const READ_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);

/** The headers that say something of the page's choosing. */
export function customHeaders(headers: readonly Entry[]): Entry[] {
  const custom = headers.filter(([name, value]) => !BROWSER_HEADER.test(name) && !USUAL_VALUES.get(name)?.test(value));
  const cookies = headers.flatMap(([name, value]) => (name === 'cookie' ? [...value.matchAll(COMMIT_COOKIE)] : []));
  return [...custom, ...cookies.map(([, name, value = '']): Entry => [`cookie.${name}`, value])];
}

/** Where overrides disagree, a write outranks a read. */
export function methodOverride(fields: readonly Field[]): string | null {
  const methods = fields
    .filter(({ place, name, value, derived }) => {
      if (place === 'path' || derived) return false;
      return (
        OVERRIDE_NAME.test(name) || (place === 'query' && name === 'method' && /^(?:put|patch|delete)$/i.test(value))
      );
    })
    .map(({ value }) => value.trim().toUpperCase())
    .filter((method) => /^[A-Z]{3,20}$/.test(method));
  return methods.find((method) => !READ_METHODS.has(method)) ?? methods[0] ?? null;
}
