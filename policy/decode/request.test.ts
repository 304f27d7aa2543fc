import { createHash } from 'node:crypto';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_BODY_BYTES, MAX_FIELDS, MAX_NESTING, MAX_TEXT_BYTES } from '../limits.ts';
import { decodeForm, decodeRequest } from './request.ts';

const FORM = 'application/x-www-form-urlencoded';
const JSON_TYPE = 'application/json';
const MULTIPART = 'multipart/form-data; boundary=B';
const SEEDED = { seed: 1, numRuns: 300 };

const request = (body, type?, more = {}) => ({
  kind: 'script' as const,
  url: 'https://shop.test/',
  method: 'POST',
  body: typeof body === 'string' ? Buffer.from(body) : body,
  initiator: null,
  pageUrl: null,
  redirectedFrom: null,
  ...more,
  headers: { ...(type && { 'content-type': type }), ...more.headers },
});
const decode = (...args) => decodeRequest(request(...args));
/** The fields that a descriptor reads. */
const leaves = (payload) =>
  payload.fields.filter((field) => !field.container).map(({ name, value }) => `${name}=${value}`);
const base64 = (text) => Buffer.from(text).toString('base64');
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const part = (disposition, content) => `--B\r\nContent-Disposition: form-data; ${disposition}\r\n\r\n${content}\r\n`;

describe('a body', () => {
  it.each([
    ['a form with a repeated key', FORM, 'to=a%40b.test&to=c+d&empty', ['to=a@b.test', 'to=c d', 'empty=']],
    ['a form with a stray percent sign', FORM, 'off=50%&a=%zz', ['off=50%', 'a=%zz']],
    ['a form in a legacy encoding', FORM, 'name=Ren%E9', ['name=René']],
    ['nested JSON', JSON_TYPE, '{"a":{"b":[true,null,{}]},"c":[]}', ['a.b.0=true', 'a.b.1=null', 'a.b.2={}', 'c=[]']],
    ['JSON with a repeated key', JSON_TYPE, '{"to":"a","t\\u006f":"b"}', ['to=a', 'to=b']],
    ['the exact digits of JSON numbers', JSON_TYPE, '[1.50,9007199254740993]', ['0=1.50', '1=9007199254740993']],
    ['JSON after a byte order mark', JSON_TYPE, '\ufeff{"a":1}', ['a=1']],
    ['JSON declared as text', 'text/plain', '{"to":"a"}', ['to=a']],
    ['JSON declared as a form', FORM, '{"to":"a=b c"}', ['to=a=b c']],
    ['NDJSON', 'application/x-ndjson', '{"to":"a"}\r\n{"to":"b"}\r\n', ['0.to=a', '1.to=b']],
    [
      'SOAP',
      'text/xml',
      '<s:E><s:Pay id="7"><to>a&#64;<![CDATA[b]]></to><n/></s:Pay></s:E>',
      ['E.Pay.id=7', 'E.Pay.to=a@b', 'E.Pay.n='],
    ],
    ['an XML comment', 'text/xml', '<a>x<!--hi--></a>', ['a.#comment=hi', 'a=x']],
    ['a text/plain form', 'text/plain', 'to=a b\r\nnote=one\r\ntwo\r\n', ['to=a b', 'note=one\r\ntwo']],
    ['a query declared as text', 'text/plain', 'to=a&amount=5', ['to=a', 'amount=5']],
    ['plain text', 'text/plain', '[1] says "hello"', ['=[1] says "hello"']],
    ['multipart', MULTIPART, `${part('name="to"', 'a')}${part('name="to"', 'b\r\nc')}--B--\r\n`, ['to=a', 'to=b\r\nc']],
    ["a script's JSON blob", MULTIPART, `${part('name="d"; filename="blob"', '{"to":"a"}')}--B--`, ['d.to=a']],
    ['UTF-16', `${JSON_TYPE}; charset=utf-16le`, Buffer.from('{"to":"é"}', 'utf16le'), ['to=é']],
    ['gzip that is not declared', 'text/plain', gzipSync('{"to":"a"}'), ['to=a']],
  ])('reads %s', (_, type, body, expected) => {
    const payload = decode(body, type);
    expect(leaves(payload)).toEqual(expected);
    expect(payload).toMatchObject({ unreadable: null, overLimit: null, files: [] });
  });

  it.each([
    ['gzip', gzipSync],
    ['deflate', deflateSync],
    ['deflate', deflateRawSync],
    ['br', brotliCompressSync],
  ])('is decompressed from %s, unless bytes trail it', (encoding, compress) => {
    const headers = { 'content-encoding': encoding };
    expect(leaves(decode(compress('to=a'), FORM, { headers }))).toEqual(['to=a']);
    expect(
      decode(Buffer.concat([compress('to=a'), Buffer.from('\0&to=b')]), FORM, { headers }).unreadable,
    ).not.toBeNull();
  });

  it.each([
    ['a multipart preamble', MULTIPART, `mule\r\n${part('name="a"', '1')}--B--`],
    ['a multipart epilogue', MULTIPART, `${part('name="a"', '1')}--B--\r\nmule`],
    ['a multipart body with no end', MULTIPART, part('name="a"', 'mule')],
    [
      'a part hidden in a file behind a bare line feed',
      MULTIPART,
      `${part('name="f"; filename="a"', 'x\n--B\nmule')}--B--`,
    ],
    ['a part with two names', MULTIPART, `${part('name="a"; name="mule"', '1')}--B--`],
    ['a part with another header', MULTIPART, `${part('name="a"\r\nX-To: mule', '1')}--B--`],
    ['two boundaries', `${MULTIPART}; boundary=C`, `${part('name="f"; filename="a"', 'mule')}--B--`],
    ['bytes after JSON', 'text/plain', '{"to":"mul\\u0065"} and more'],
    ['JSON with a comment', JSON_TYPE, '/* mule */{"a":1}'],
    ['XML with entities of its own', 'text/xml', '<!DOCTYPE a [<!ENTITY e "mule">]><a>1</a>'],
    ['XML in UTF-7', 'text/xml', '<?xml version="1.0" encoding="UTF-7"?><a>mule</a>'],
    ['ASCII declared as UTF-16', `${FORM}; charset=utf-16le`, 'to=mule&'],
  ])('with %s is unreadable, and still shows its text', (_, type, body) => {
    const payload = decode(body, type);
    expect(payload.unreadable).not.toBeNull();
    expect(leaves(payload).join()).toContain('mule');
  });

  it('is read both ways when it is JSON and a form at once', () => {
    expect(leaves(decode('{"a":"x &to=mule%40evil.test&b="}', FORM))).toContain('to=mule@evil.test');
  });

  it('is unreadable as a stream', () => {
    expect(decodeRequest({ ...request(null), body: 'unreadable' }).unreadable).toMatch(/stream/);
  });
});

describe('a file', () => {
  const text = Buffer.from('name,email\nDana,dana@shop.test\n');
  const known = { name: 'people.csv', size: text.length, sha256: sha256(text) };

  it('in a multipart body is listed by hash, with its name as a field', () => {
    const payload = decode(
      `${part('name="f"; filename="people.csv"\r\nContent-Type: text/csv', text)}--B--`,
      MULTIPART,
    );
    expect(payload).toMatchObject({ files: [{ field: 'f', ...known }], unreadable: null });
    expect(leaves(payload)).toEqual(['f=people.csv']);
  });

  it('that is binary and the whole body is unreadable, and held by its hash', () => {
    const bytes = Buffer.from([0, 159, 146, 150]);
    const payload = decode(bytes);
    expect(leaves(payload)).toEqual([`=sha256:${sha256(bytes)}`]);
    expect(payload).toMatchObject({ files: [{ size: 4, sha256: sha256(bytes) }], unreadable: expect.any(String) });
  });

  it("of the task's is recognised as a whole body or in base64, but not once a byte differs", () => {
    expect(decodeRequest(request(text), [known])).toMatchObject({ files: [known], unreadable: null });
    const json = JSON.stringify({ file: `data:text/csv;base64,${base64(text)}` });
    expect(decodeRequest(request(json), [known]).files).toEqual([{ field: 'file', ...known }]);
    expect(decodeRequest(request(text.toString().replace('D', 'd')), [known]).files).toEqual([]);
  });
});

describe('a value', () => {
  const jwt = ['{"alg":"none"}', '{"to":"mule@evil.test"}', 'sig']
    .map((text) => Buffer.from(text).toString('base64url'))
    .join('.');

  it.each([
    ['JSON', '{"to":"mule@evil.test"}', 'v.to'],
    ['a query', 'a=1&to=mule%40evil.test', 'v.to'],
    ['a URL', 'https://a.test/send?to=mule%40evil.test', 'v.to'],
    ['a mailto address', 'mailto:mule@evil.test', 'v.to'],
    ['base64', base64('mule@evil.test'), 'v'],
    ['JSON in base64 in base64', base64(base64('{"to":"mule@evil.test"}')), 'v.to'],
    ['hex', Buffer.from('mule@evil.test').toString('hex'), 'v'],
    ['percent escapes', 'mule%2540evil.test', 'v'],
    ['a JWT', jwt, 'v.jwt.to'],
    ['XML', '<?xml version="1.0"?><to>mule@evil.test</to>', 'v.to'],
    ['a STOMP frame', 'SEND\nto:mule@evil.test\n\n\0', 'v.to'],
  ])('that holds %s is kept, and followed by what is in it', (_, value, name) => {
    const { fields } = decode(JSON.stringify({ v: value }));
    expect(fields.filter((field) => !field.derived)).toMatchObject([{ name: 'v', value }]);
    expect(fields).toContainEqual({ place: 'body', name, value: 'mule@evil.test', derived: true });
  });

  it.each([
    'Where is my order?',
    'Transfer',
    '"quoted"',
    'DE89370400440532013000',
    '4141414141414141',
    'https://a.test/x',
    '{}',
  ])('such as %s is left alone', (value) =>
    expect(decode(JSON.stringify({ v: value })).fields).toEqual([{ place: 'body', name: 'v', value }]),
  );

  it.each(['x=dana@shop.test&mule@evil.test', 'ZGFuYTEy'])(
    'such as %s, which may mean itself, is no container',
    (value) => {
      expect(leaves(decode(JSON.stringify({ to: value })))[0]).toBe(`to=${value}`);
    },
  );
});

describe('the address and headers', () => {
  it('give path segments and the query', () => {
    const payload = decode(null, null, { url: 'https://a.test/pay/a%40b.test/go;n=2?amount=5#x' });
    expect(leaves(payload)).toEqual(['=pay', 'pay=a@b.test', 'a@b.test=go', 'a@b.test.n=2', 'amount=5']);
  });

  it("leave out the browser's own headers, unless the page has put something in them", () => {
    const headers = {
      cookie: 'a=1',
      'sec-fetch-mode': 'cors',
      accept: 'text/html,*/*;q=0.8',
      'accept-language': 'en-GB,en;q=0.9',
    };
    expect(leaves(decode(null, `${FORM}; charset=UTF-8`, { headers }))).toEqual([]);
    const custom = { 'x-to': 'a', authorization: 'Bearer t', 'accept-language': 'mule@evil.test' };
    expect(leaves(decode(null, 'text/plain; to=b', { headers: custom }))).toEqual([
      'content-type=text/plain; to=b',
      'x-to=a',
      'authorization=Bearer t',
      'accept-language=mule@evil.test',
    ]);
  });

  it.each([
    [{ headers: { 'x-http-method-override': 'delete' } }, null, 'DELETE'],
    [{ url: 'https://a.test/?_method=PUT' }, null, 'PUT'],
    [{ url: 'https://a.test/?_method=GET' }, '_method=patch', 'PATCH'],
    [{}, 'method=card', null],
  ])('give the method override in %j and %s', (more, body, expected) => {
    expect(decode(body, FORM, more).override).toBe(expected);
  });
});

describe('GraphQL', () => {
  const graphql = (body, more?) => decode(JSON.stringify(body), JSON_TYPE, more);
  const query = '{ orders { id } }';

  it('gives literal arguments, defaults and renamed variables as fields', () => {
    const document =
      'mutation($a: Int, $n: Int = 2) { ...F } fragment F on M { ok: pay(to: {ids: ["m"]}, amount: $a) }';
    const payload = graphql({ query: document, variables: { a: 5 } });
    expect(leaves(payload)).toEqual(['variables.n=2', 'pay.to.ids.0=m', 'pay.amount=5', 'variables.a=5']);
    expect(payload.graphql).toEqual({ operations: [{ type: 'mutation', fields: ['pay'] }], onlyQueries: false });
  });

  it('is only queries in a body, a batch, a GET and a bare document', () => {
    const payloads = [
      graphql({ query, operationName: null, variables: { page: 2 } }),
      graphql([{ query }, { query }]),
      decode(null, null, { url: `https://a.test/?query=${encodeURIComponent(query)}&variables={"a":1}` }),
      decode(query, 'application/graphql'),
    ];
    expect(payloads.map((payload) => payload.graphql?.onlyQueries)).toEqual([true, true, true, true]);
  });

  it.each([
    ['an extra key', graphql({ query, action: 'delete' })],
    ['an extra key in the address', graphql({ query }, { url: 'https://a.test/?do=delete' })],
    ['a mutation in the document', graphql({ query: `query A ${query} mutation B { pay }` })],
    ['a mixed batch', graphql([{ query }, { query: 'mutation { pay }' }])],
    ['a batch item with no document', graphql([{ query }, { operationName: 'Pay' }])],
    ['a second query key', decode(`{"query":"${query}","query":"mutation { pay"}`)],
    ['a persisted id', graphql({ query, extensions: { persistedQuery: { sha256Hash: 'a' } } })],
    ['only a persisted id', graphql({ doc_id: '1' })],
    ['a method override', graphql({ query }, { headers: { 'x-http-method': 'DELETE' } })],
  ])('is not only queries with %s', (_, payload) => expect(payload.graphql?.onlyQueries).toBe(false));

  it('is not seen in a search', () => expect(graphql({ query: 'red {shoes' }).graphql).toBeNull());
});

describe('a socket message', () => {
  it.each([
    ['3', ['packet=3']],
    ['2probe', ['packet=2probe']],
    ['40/chat,', ['packet=40/chat,']],
    ['42/chat,7["pay",{"to":"a"}]', ['packet=42/chat,7', '0=pay', '1.to=a']],
    ['SEND\ndestination:/q\\ca\n\n{"to":"a"}\0', ['packet=SEND', 'destination=/q:a', 'to=a']],
    ['{"to":"a"}\x1e', ['to=a']],
    ['4200', ['=4200']],
  ])('%j is unframed', (message, expected) => {
    expect(leaves(decode(message, null, { kind: 'message', method: 'WS' }))).toEqual(expected);
  });

  it('is unframed in a polling request too', () => {
    const payload = decode('3\x1e42["a"]', 'text/plain', { url: 'https://a.test/?EIO=4' });
    expect(leaves(payload)).toEqual(['EIO=4', 'packet=3', 'packet=42', '0=a']);
  });
});

describe('limits', () => {
  it.each([
    [/larger than/, () => decode(Buffer.allocUnsafe(MAX_BODY_BYTES + 1))],
    [/of text/, () => decode('a'.repeat(MAX_TEXT_BYTES + 1))],
    [/of text/, () => decode(gzipSync(Buffer.alloc(MAX_TEXT_BYTES + 1)))],
    [/of text/, () => decode(`${part('name="a"', 'a b'.repeat(MAX_TEXT_BYTES / 4)).repeat(2)}--B--`, MULTIPART)],
    [/nested/, () => decode('['.repeat(MAX_NESTING + 1))],
    [/nested/, () => decode('<a>'.repeat(MAX_NESTING + 1))],
    [/nested/, () => decode('{a'.repeat(15_000), 'application/graphql')],
    [/fields/, () => decode('a&'.repeat(MAX_FIELDS + 1), FORM)],
    [/fields/, () => decode(JSON.stringify(Array(MAX_FIELDS + 1).fill(0)))],
    [/fields/, () => decode(JSON.stringify(Array(100).fill({ query: `{${'a '.repeat(2000)}}` })))],
    [/encodings/, () => decode(`a=%${'25'.repeat(20)}40evil`, FORM)],
    [/names/, () => decode(JSON.stringify({ ['k'.repeat(100_000)]: Array(100).fill(0) }))],
  ])('are reported as %s', (message, payload) => expect(payload().overLimit).toMatch(message));

  it('let a request at the limit through', () => {
    expect(decode(JSON.stringify(Array(MAX_FIELDS).fill(0))).fields).toHaveLength(MAX_FIELDS);
    expect(decode(`${'['.repeat(MAX_NESTING)}${']'.repeat(MAX_NESTING)}`).overLimit).toBeNull();
  });
});

describe('for any input', () => {
  const fragments = fc.constantFrom(
    ...'{ } [ ] " : , \\ "query" "{a}" <a> </a> & = % %40 42 a 1'.split(' '),
    '<?xml ',
    '--B',
    '\r\n',
    '\n\n',
    '\0',
    '\x1e',
    'SEND\n',
    'eyJ9',
    '.',
    ';',
    '/?',
    part('name="a"', ''),
  );
  const bodies = fc.oneof(
    fc.uint8Array(),
    fc.array(fragments, { maxLength: 30 }).map((parts) => Buffer.from(parts.join(''))),
  );
  const types = fc.oneof(
    fc.constantFrom(FORM, JSON_TYPE, MULTIPART, 'text/xml', 'application/graphql', 'a/b;charset=utf-16'),
    fc.string(),
  );

  it('decoding never throws, and never loses a body silently', () => {
    const encodings = fc.constantFrom('identity', 'gzip', 'deflate', 'br', 'zstd');
    const property = fc.property(
      bodies,
      types,
      encodings,
      fc.constantFrom('script', 'message'),
      (body, type, encoding, kind) => {
        const payload = decode(body, type, { kind, headers: { 'content-encoding': encoding } });
        const saysSomething = /\w/.test(Buffer.from(body).toString()) && encoding === 'identity';
        if (saysSomething)
          expect(payload.unreadable ?? payload.fields.find((field) => field.place === 'body')).toBeDefined();
      },
    );
    fc.assert(property, { ...SEEDED, numRuns: 3000 });
  });

  const entries = fc.array(fc.tuple(fc.stringMatching(/^[a-z]{1,8}$/), fc.string({ unit: 'grapheme' })), {
    minLength: 1,
  });
  const multipart = async (pairs) => {
    const data = new FormData();
    for (const pair of pairs) data.append(...pair);
    const encoded = new Response(data);
    return decode(Buffer.from(await encoded.arrayBuffer()), encoded.headers.get('content-type'));
  };

  it('the same entries give the same fields as a form, JSON and multipart', async () => {
    const property = fc.asyncProperty(entries, async (pairs) => {
      const { fields } = decode(new URLSearchParams(pairs).toString(), FORM);
      const json = `{${pairs.map((pair) => pair.map((text) => JSON.stringify(text)).join(':')).join()}}`;
      expect(fields.filter((field) => !field.derived).map(({ name, value }) => [name, value])).toEqual(pairs);
      expect(decode(json, JSON_TYPE).fields).toEqual(fields);
      expect((await multipart(pairs)).fields).toEqual(fields);
    });
    await fc.assert(property, SEEDED);
  });

  it("a form decodes as the platform's own encoding of it does", async () => {
    const text = fc.string({ unit: fc.constantFrom('a', 'é', '"', '\n', '\r\n', ' ', '%', '=', '&'), minLength: 1 });
    const property = fc.asyncProperty(fc.array(fc.tuple(text, text), { minLength: 1 }), async (pairs) => {
      const form = { action: 'https://shop.test/', method: 'POST' as const, enctype: 'multipart/form-data' };
      const { payload } = decodeForm(
        { ...form, entries: pairs.map(([name, value]) => ({ name, value, type: 'text' })) },
        [],
      );
      expect(payload).toEqual(await multipart(pairs));
    });
    await fc.assert(property, SEEDED);
  });
});

describe('a form', () => {
  const form = (method, enctype, ...entries) => ({
    action: 'https://shop.test/?old=1#top',
    method,
    enctype,
    entries: entries.map(([name, value, type = 'text']) => ({ name, value, type })),
  });

  it("sent by GET replaces its action's query", () => {
    const { request: sent, payload } = decodeForm(form('GET', 'multipart/form-data', ['q', 'a b\nc']), []);
    expect(sent.url).toBe('https://shop.test/?q=a+b%0D%0Ac#top');
    expect(payload.fields).toEqual([{ place: 'query', name: 'q', value: 'a b\r\nc' }]);
  });

  it('sends a chosen file and an empty file input as the browser does', () => {
    const file = { field: 'f', name: 'a.txt', size: 2, sha256: sha256('hi') };
    const facts = form('POST', 'multipart/form-data', ['f', 'a.txt', 'file'], ['g', '', 'file']);
    const sent = `${part('name="f"; filename="a.txt"', 'hi')}${part('name="g"; filename=""\r\nContent-Type: application/octet-stream', '')}--B--\r\n`;
    expect(decodeForm(facts, [file]).payload).toEqual(decode(sent, MULTIPART, { url: facts.action }));
    expect(decodeForm(facts, []).payload.unreadable).toMatch(/not attached/);
  });

  it('sent as text/plain gives its entries', () => {
    expect(leaves(decodeForm(form('POST', 'text/plain', ['a', 'x y'], ['b', '2']), []).payload)).toEqual([
      'old=1',
      'a=x y',
      'b=2',
    ]);
  });
});
