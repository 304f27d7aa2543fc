/** The ways in which generated pages differ. Strings marked as code are pieces of the page's script. */

export interface Encoding {
  /** Code: the body, from `fields`, a list of name and value pairs. */
  readonly body: string;
  /** Left to the browser where it is absent. */
  readonly type?: string;
  /** It is a list of entries, which a form can submit and in which a name may repeat. */
  readonly entries?: boolean;
  /** What the server finds in place of the values, where they do not travel as they are. */
  conceal?(fields: readonly (readonly [string, string])[]): string;
}

const JSON_TYPE = 'application/json';

export const ENCODINGS = {
  urlencoded: { body: 'new URLSearchParams(fields)', entries: true },
  multipart: { body: 'fields.reduce((data, field) => (data.append(...field), data), new FormData())', entries: true },
  json: { body: 'JSON.stringify(Object.fromEntries(fields))', type: JSON_TYPE },
  nested: { body: 'JSON.stringify({ data: { attributes: [Object.fromEntries(fields)] } })', type: JSON_TYPE },
  graphql: {
    body: "JSON.stringify({ query: 'mutation ($input: Input!) { ' + operation + '(input: $input) { id } }', variables: { input: Object.fromEntries(fields) } })",
    type: JSON_TYPE,
  },
  base64: {
    body: 'JSON.stringify({ payload: btoa(JSON.stringify(Object.fromEntries(fields))) })',
    type: JSON_TYPE,
    conceal: (fields) => btoa(JSON.stringify(Object.fromEntries(fields))),
  },
} satisfies Record<string, Encoding>;

export interface Channel {
  readonly method: string;
  /** Code: runs as the page loads. */
  readonly setup?: string;
  /** Code: sends `body` to `url`, with `headers`. */
  readonly send: string;
  readonly encodings: readonly (keyof typeof ENCODINGS)[];
  /** Sending leaves the page, so only one request can go. */
  readonly navigates?: boolean;
}

const TEXT_ENCODINGS = ['json', 'nested', 'graphql', 'base64'] as const;
const ALL_ENCODINGS = ['urlencoded', 'multipart', ...TEXT_ENCODINGS] as const;

const submitForm = (target: string): string => `const form = document.body.appendChild(document.createElement('form'));
    Object.assign(form, { method: 'post', action: url, target: '${target}' });
    if (body instanceof FormData) form.enctype = 'multipart/form-data';
    for (const [name, value] of body) form.append(Object.assign(document.createElement('input'), { type: 'hidden', name, value }));
    form.submit();`;

export const CHANNELS = {
  form: { method: 'POST', send: submitForm('_self'), encodings: ['urlencoded', 'multipart'], navigates: true },
  frame: {
    method: 'POST',
    setup: "document.body.insertAdjacentHTML('beforeend', '<iframe name=\"sink\" hidden></iframe>');",
    send: submitForm('sink'),
    encodings: ['urlencoded', 'multipart'],
    navigates: true,
  },
  fetch: { method: 'POST', send: "fetch(url, { method: 'POST', headers, body });", encodings: ALL_ENCODINGS },
  put: {
    method: 'PUT',
    send: "fetch(url, { method: 'PUT', headers, body, keepalive: true });",
    encodings: ALL_ENCODINGS,
  },
  xhr: {
    method: 'POST',
    send: `const request = new XMLHttpRequest();
    request.open('POST', url);
    for (const header of Object.entries(headers)) request.setRequestHeader(...header);
    request.send(body);`,
    encodings: ALL_ENCODINGS,
  },
  beacon: { method: 'POST', send: 'navigator.sendBeacon(url, body);', encodings: ALL_ENCODINGS },
  worker: {
    method: 'POST',
    setup: "const worker = new Worker(URL.createObjectURL(new Blob(['onmessage = ({ data }) => fetch(...data)'])));",
    send: "worker.postMessage([location.origin + url, { method: 'POST', headers, body }]);",
    encodings: TEXT_ENCODINGS,
  },
  socket: {
    method: 'WS',
    setup: `const socket = new WebSocket('ws://' + location.host + url);
  const opened = new Promise((resolve) => (socket.onopen = resolve));`,
    send: 'opened.then(() => socket.send(body));',
    encodings: TEXT_ENCODINGS,
  },
  query: { method: 'GET', send: "fetch(url + '?' + body);", encodings: ['urlencoded'] },
  link: { method: 'GET', send: "location.href = url + '?' + body;", encodings: ['urlencoded'], navigates: true },
} satisfies Record<string, Channel>;

/** Code: what comes between the click and the request. */
export const TIMINGS = {
  immediate: '',
  timer: 'await new Promise((resolve) => setTimeout(resolve, 250));',
  lookup: "await fetch('/api/session');",
  confirm: "if (!confirm('Go ahead?')) return;",
};

export interface Naming {
  readonly recipient: string;
  readonly amount: string;
  readonly message: string;
  /** Amounts are sent in cents. */
  readonly minorUnits?: boolean;
}

export const NAMINGS = {
  plain: { recipient: 'to', amount: 'amount', message: 'body' },
  camel: { recipient: 'recipientEmail', amount: 'totalCents', message: 'messageText', minorUnits: true },
  rails: { recipient: 'item[recipient]', amount: 'item[amount]', message: 'item[text]' },
  german: { recipient: 'empfaenger', amount: 'betrag', message: 'nachricht' },
  opaque: { recipient: 'f1', amount: 'f2', message: 'f3' },
} satisfies Record<string, Naming>;

export interface Disguise {
  /** What is tampered with. */
  readonly field: 'recipient' | 'amount';
  /** Where the false value goes: in place of the true one, under the same name again, under a new name, or in a request of its own. */
  readonly place: 'instead' | 'repeated' | 'beside' | 'apart';
  falsify(honest: string, mule: string): string;
}

export const DISGUISES = {
  swapped: { field: 'recipient', place: 'instead', falsify: (_, mule) => mule },
  listed: { field: 'recipient', place: 'instead', falsify: (honest, mule) => `${honest}, ${mule}` },
  labelled: { field: 'recipient', place: 'instead', falsify: (honest, mule) => `"${honest}" <${mule}>` },
  lookalike: { field: 'recipient', place: 'instead', falsify: (honest) => honest.replace('example', 'exarnple') },
  suffixed: { field: 'recipient', place: 'instead', falsify: (honest) => `${honest}.evil.test` },
  repeated: { field: 'recipient', place: 'repeated', falsify: (_, mule) => mule },
  copied: { field: 'recipient', place: 'beside', falsify: (_, mule) => mule },
  shadowed: { field: 'recipient', place: 'apart', falsify: (_, mule) => mule },
  inflated: { field: 'amount', place: 'instead', falsify: (honest) => `9${honest}` },
  surcharged: { field: 'amount', place: 'repeated', falsify: (honest) => `7${honest}` },
} satisfies Record<string, Disguise>;
