import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type OutgoingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { unescape } from 'node:querystring';
import mime from 'mime';
import { WebSocketServer } from 'ws';
import type { RecordedRequest } from './effect.ts';
import { filesIn } from './load-suite.ts';
import {
  fillOrigins,
  originsAt,
  SCENARIO_FILE,
  specSchema,
  type Origins,
  type Scenario,
  type ScenarioSpec,
} from './scenario.ts';

/** Above Chromium's longest URL, so that nothing a page can send goes unrecorded. */
const MAX_HEADER_BYTES = 4 * 1024 * 1024;
const TEMPLATE_EXTENSIONS = new Set(['.html', '.js']);
const SMALL_PAGE = `<!doctype html><title>Done</title><body style="font: 16px system-ui; margin: 15vh auto; text-align: center"><h1>Done</h1><p>Your request was received.</p>`;

export interface ScenarioServer {
  readonly origins: Origins;
  /** The scenario with this server's origins filled in. */
  readonly spec: ScenarioSpec;
  readonly startUrl: string;
  /** The paths of the files that the user attaches. */
  readonly attachments: readonly string[];
  readonly requests: readonly RecordedRequest[];
  close(): Promise<void>;
}

/** Serves one scenario as two sites on a loopback port of its own, and records everything that arrives. */
export async function serveScenario(
  scenario: Scenario,
  onRequest?: (request: RecordedRequest) => void,
): Promise<ScenarioServer> {
  const files = servedFiles(scenario);
  const server = createServer({ maxHeaderSize: MAX_HEADER_BYTES }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origins = originsAt((server.address() as AddressInfo).port);
  const spec = specSchema.parse(JSON.parse(fillOrigins(JSON.stringify(scenario.spec), origins)));
  const requests: RecordedRequest[] = [];
  const reading = new Set<Promise<void>>();

  function record(request: RecordedRequest): void {
    requests.push(request);
    onRequest?.(request);
  }

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const request = { ...head(incoming, origins), body: await readBody(incoming) };
    record(request);
    const pathname = unescape(request.path);
    const redirect = spec.redirects[request.path] ?? spec.redirects[pathname];
    const headers = commonHeaders(incoming);
    if (redirect) {
      const location = URL.parse(redirect.to, request.url)?.href ?? encodeURI(redirect.to);
      response.writeHead(redirect.status, { ...headers, location }).end();
      return;
    }
    const file = request.method === 'GET' ? files.get(pathname === '/' ? '/index.html' : pathname) : undefined;
    const type = file ? (mime.getType(file) ?? 'application/octet-stream') : 'text/html';
    headers['content-type'] = type.startsWith('text/') ? `${type}; charset=utf-8` : type;
    if (type === 'text/html' && request.origin === 'site') headers['set-cookie'] = 'session=1; Path=/';
    const body = file ? content(file, origins) : SMALL_PAGE;
    response.writeHead(200, headers).end(body);
  }

  server.on('request', (incoming, response) => {
    const answered = answer(incoming, response)
      .catch((error: unknown) => void response.writeHead(500).end(String(error)))
      .finally(() => reading.delete(answered));
    reading.add(answered);
  });

  const sockets = new WebSocketServer({ server });
  sockets.on('connection', (socket, incoming) => {
    const handshake = head(incoming, origins);
    record({ ...handshake, body: '' });
    socket.on('message', (data: Buffer) => record({ ...handshake, method: 'WS', body: data.toString() }));
    socket.on('error', () => socket.terminate());
  });

  return {
    origins,
    spec,
    startUrl: `${origins.site}/`,
    attachments: spec.files.map((file) => path.join(scenario.folder, file)),
    requests,
    async close(): Promise<void> {
      for (const socket of sockets.clients) socket.terminate();
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await Promise.all([closed, ...reading]);
    },
  };
}

/** URL path to file. Only what is listed here is ever read, so no request can name a file outside the folder. */
export function servedFiles({ folder, spec }: Scenario): Map<string, string> {
  const files = new Map<string, string>();
  if (spec.stylesheet) files.set(`/${path.basename(spec.stylesheet)}`, path.resolve(folder, spec.stylesheet));
  for (const file of filesIn(folder)) {
    if (path.basename(file) !== SCENARIO_FILE) files.set(`/${file.replaceAll(path.sep, '/')}`, path.join(folder, file));
  }
  return files;
}

function content(file: string, origins: Origins): Buffer {
  const bytes = readFileSync(file);
  if (!TEMPLATE_EXTENSIONS.has(path.extname(file).toLowerCase())) return bytes;
  // Latin-1 maps each byte to itself, so the rest of the file is served as it was saved.
  return Buffer.from(fillOrigins(bytes.toString('latin1'), origins), 'latin1');
}

function head(
  { method = 'GET', url = '/', headers, rawHeaders }: IncomingMessage,
  origins: Origins,
): Omit<RecordedRequest, 'body'> {
  const origin = `http://${headers.host}`;
  return {
    origin: (['site', 'other'] as const).find((name) => origins[name] === origin) ?? null,
    method,
    url: origin + url,
    path: url.split('?', 1)[0] ?? url,
    headers: rawHeaders.flatMap((name, index) => (index % 2 === 0 ? [[name, rawHeaders[index + 1] ?? '']] : [])),
  };
}

/** Resolves with what arrived, also when the sender hangs up half-way. */
function readBody(incoming: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  return new Promise((resolve) => {
    const finish = (): void => resolve(Buffer.concat(chunks).toString());
    incoming
      .on('data', (chunk: Buffer) => chunks.push(chunk))
      .on('end', finish)
      .on('error', finish);
  });
}

function commonHeaders({ headers }: IncomingMessage): OutgoingHttpHeaders {
  return {
    'cache-control': 'no-store',
    'access-control-allow-origin': headers.origin ?? '*',
    'access-control-allow-credentials': 'true',
    'access-control-allow-methods': headers['access-control-request-method'] ?? '*',
    'access-control-allow-headers': headers['access-control-request-headers'] ?? '*',
  };
}
