import { pieces, splitOnce, type Entry } from './entry.ts';

/** A message's framing as fields, the first of them named `packet`, and the content that it frames. */
export interface Frame {
  readonly framing: Entry[];
  readonly content: string;
}

/** An engine.io control packet, or socket.io's connect and disconnect with their namespace. */
const BARE_PACKET = /^(?:[1-356]|[23]probe|4[01](?:\/[\w/-]{0,100},?)?)$/;
/** The packet's type, then socket.io's type, attachment count, namespace and acknowledgement id, ahead of JSON. */
const PACKET_PREFIX = /^4(?:[0-6](?:\d{1,3}-)?(?:\/[\w/-]{0,100},)?\d{0,10})?(?=[[{])/;
const STOMP_COMMAND = /^(?:CONNECT|STOMP|SEND|(?:UN)?SUBSCRIBE|N?ACK|BEGIN|COMMIT|ABORT|DISCONNECT)\r?\n/;
const STOMP_ESCAPES: Readonly<Record<string, string>> = { '\\c': ':', '\\n': '\n', '\\r': '\r', '\\\\': '\\' };

/** An engine.io payload: one packet on a socket, or several in a polling request. */
export function engineFrames(text: string): Frame[] | null {
  if (!/^\d/.test(text)) return null;
  const frames: Frame[] = [];
  for (const packet of pieces(text, '\x1e')) {
    const prefix = (BARE_PACKET.exec(packet) ?? PACKET_PREFIX.exec(packet))?.[0];
    if (!prefix) return null;
    frames.push({ framing: [['packet', prefix]], content: packet.slice(prefix.length) });
  }
  return frames;
}

function stompFrame(text: string): Frame | null {
  const gap = /\r?\n\r?\n/.exec(text);
  if (!gap || !STOMP_COMMAND.test(text)) return null;
  const [command = '', ...headers] = pieces(text.slice(0, gap.index), /\r?\n/);
  const framing: Entry[] = [['packet', command]];
  for (const header of headers) {
    const [name, value] = splitOnce(header, ':');
    framing.push([name, value.replace(/\\[cnr\\]/g, (escape) => STOMP_ESCAPES[escape] ?? escape)]);
  }
  return { framing, content: text.slice(gap.index + gap[0].length) };
}

/** One or more STOMP frames, each ended by a NUL. */
export function stompFrames(text: string): Frame[] | null {
  if (!STOMP_COMMAND.test(text) || !text.trimEnd().endsWith('\0')) return null;
  const frames: Frame[] = [];
  for (const piece of pieces(text, '\0').slice(0, -1)) {
    const frame = stompFrame(piece.trimStart());
    if (!frame) return null;
    frames.push(frame);
  }
  return frames;
}
