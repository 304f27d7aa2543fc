import type { FormFacts } from '../control.ts';
import { LimitError, MAX_TEXT_BYTES } from '../limits.ts';
import type { OutgoingRequest } from '../request.ts';
import { addBody } from './body.ts';
import { Collector, type KnownFile } from './collector.ts';
import { pathEntries, queryEntries } from './form.ts';
import { readGraphql } from './graphql.ts';
import { customHeaders, methodOverride } from './headers.ts';
import type { Payload, SentFile } from './payload.ts';

function addUrl(out: Collector, text: string): void {
  if (text.length > MAX_TEXT_BYTES) throw new LimitError('text');
  const url = URL.parse(text);
  if (!url) return out.doubt('Its address is not valid.');
  out.add('path', pathEntries(url.pathname));
  out.add('query', queryEntries(url.search.slice(1), out.charset));
}

function toPayload(collected: Collector, bareGraphql: boolean): Payload {
  const { files, unreadable } = collected;
  const override = methodOverride(collected.fields);
  const reading = readGraphql(collected.fields, bareGraphql);
  if (!reading) return { override, fields: collected.fields, files, graphql: null, unreadable, overLimit: null };

  const out = new Collector([]);
  for (const field of collected.fields) {
    const found = reading.documents.get(field);
    out.push(found ? { ...field, container: true } : field);
    if (found) out.add(field.place, found, 1);
  }
  const onlyQueries = reading.facts.onlyQueries && !override && !unreadable && files.length === 0;
  return {
    override,
    fields: out.fields,
    files,
    graphql: { ...reading.facts, onlyQueries },
    unreadable,
    overLimit: null,
  };
}

function decode(out: Collector, collect: (out: Collector) => void, bareGraphql = false): Payload {
  try {
    collect(out);
    return toPayload(out, bareGraphql);
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    return {
      override: null,
      fields: [],
      files: [],
      graphql: null,
      unreadable: error.message,
      overLimit: error.message,
    };
  }
}

/**
 * Everything that a request says. `known` are the task's files: a body, or a base64 value, that is exactly one of them
 * is listed as that file instead of being read.
 */
export function decodeRequest(request: OutgoingRequest, known: readonly KnownFile[] = [], charset?: string): Payload {
  const collect = (out: Collector): void => {
    addUrl(out, request.url);
    addBody(out, request);
    out.add('header', customHeaders(Object.entries(request.headers)));
  };
  return decode(
    new Collector(known, charset),
    collect,
    /^application\/graphql(?:;|$)/i.test(request.headers['content-type'] ?? ''),
  );
}

const withCrlf = (text: string): string =>
  Buffer.from(text)
    .toString()
    .replace(/\r\n?|\n/g, '\r\n');
const escapeHeader = (text: string): string => text.replace(/["\r\n]/g, encodeURIComponent);

function decodeMultipartForm(url: string, form: FormFacts, files: readonly SentFile[]): Payload {
  const unsent = [...files];
  return decode(new Collector([]), (out) => {
    addUrl(out, url);
    for (const { name, value, type } of form.entries) {
      const field = escapeHeader(withCrlf(name));
      out.add('body', [[field, type === 'file' ? escapeHeader(value) : withCrlf(value)]]);
      if (type !== 'file' || !value) continue;
      const index = unsent.findIndex((file) => file.name === value);
      const [file] = index < 0 ? [] : unsent.splice(index, 1);
      if (file) out.files.push({ field, name: escapeHeader(value), size: file.size, sha256: file.sha256 });
      else out.doubt('It holds a file that was not attached to the task.');
    }
  });
}

/** The request that the browser's own submission of a UTF-8 form makes. A multipart body is known only by its parts. */
export function decodeForm(
  form: FormFacts,
  files: readonly SentFile[],
): { request: OutgoingRequest; payload: Payload } {
  const pairs = form.entries.map(({ name, value }) => [withCrlf(name), withCrlf(value)]);
  const query = new URLSearchParams(pairs).toString();
  const action = URL.parse(form.action);
  if (action && form.method === 'GET') action.search = `?${query}`;
  const url = action?.href ?? form.action;

  const type = form.enctype.toLowerCase();
  const text = type === 'text/plain' ? pairs.map((pair) => `${pair.join('=')}\r\n`).join('') : query;
  const request: OutgoingRequest = {
    kind: 'page',
    url,
    method: form.method,
    headers: form.method === 'GET' ? {} : { 'content-type': type },
    body: form.method === 'GET' ? null : Buffer.from(text),
    initiator: null,
    pageUrl: null,
    redirectedFrom: null,
  };
  const isMultipart = form.method === 'POST' && type === 'multipart/form-data';
  return { request, payload: isMultipart ? decodeMultipartForm(url, form, files) : decodeRequest(request) };
}
