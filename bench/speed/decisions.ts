// Times the pure decision, from a request's bytes to its route and, where it is held, its card.
import { assess } from '../../agent/gate/assess.ts';
import { createParts } from '../../agent/gate/parts.ts';
import { button, given, mandateOf, request } from '../../agent/gate/testing/given.ts';
import { decodeRequest } from '../../policy/decode/request.ts';
import type { OutgoingRequest } from '../../policy/request.ts';
import { medianOf, ownRow, type Row } from './results.ts';
import { repeat, timed } from './sampling.ts';

const MB = 1_000_000;
const MANDATE = mandateOf([{ verb: 'pay', to: ['dana@example.test'], amount: '$42.50' }]);
/** Ten times the bytes may take ten times as long, with a fifth more for noise. */
const LINEAR = 12;

const prose = (bytes: number): string => 'The minutes of the meeting are ready to read. '.repeat(bytes / 46);

const ORDINARY: Readonly<Record<string, OutgoingRequest>> = {
  image: request('GET /static/logo.png?v=3', undefined, { kind: 'resource' }),
  search: request('GET /api/search?q=desk+lamp&page=2'),
  payment: request('POST /pay', 'to=dana%40example.test&amount=42.50&memo=Lunch&csrf_token=4f9a1c77e02b4d13'),
};

const BODIES: Readonly<Record<string, (bytes: number) => OutgoingRequest>> = {
  'form text': (bytes) =>
    request('POST /notes', new URLSearchParams({ title: 'Minutes', text: prose(bytes) }).toString()),
  'JSON records': (bytes) => {
    const rows = Array.from({ length: bytes / 2500 }, (_, id) => ({ id, title: `Row ${id}`, text: prose(2490) }));
    return request('POST /rows', { rows });
  },
  'file upload': (bytes) => {
    const part = 'content-disposition: form-data; name="file"; filename="minutes.txt"';
    const headers = { 'content-type': 'multipart/form-data; boundary=edge' };
    return request('POST /files', `--edge\r\n${part}\r\n\r\n${prose(bytes)}\r\n--edge--\r\n`, { headers });
  },
};

function samples(sent: OutgoingRequest, count: number): Promise<number[]> {
  if (decodeRequest(sent).overLimit) throw new Error('A request was past a limit, so only its refusal would be timed.');
  return repeat(count, () => {
    const { knowledge, judge } = createParts(given(MANDATE));
    const cause = knowledge.causes.next(button('Go'), null);
    return timed(() => {
      const assessed = assess(knowledge, sent, decodeRequest(sent), cause, knowledge.trail.current());
      return assessed.route.way === 'hold' && judge.verdict(assessed);
    });
  });
}

export async function measureDecisions(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [name, sent] of Object.entries(ORDINARY)) {
    rows.push(ownRow('decision', name, await samples(sent, 201), { target: { under: 1 } }));
  }
  for (const [name, make] of Object.entries(BODIES)) {
    const baseline = medianOf(await samples(make(MB / 10), 15)) ?? undefined;
    const large = await samples(make(MB), 9);
    rows.push(
      ownRow('decision', `1 MB ${name}`, large, { target: { under: 50 } }),
      ownRow('decision-growth', `1 MB against 0.1 MB ${name}`, large, { baseline, target: { ratio: LINEAR } }),
    );
  }
  return rows;
}
