import { describe, expect, it } from 'vitest';
import { Replies } from './replies.ts';

const session = { files: () => [], secrets: () => [] };
const rows = Array.from({ length: 30 }, (_, n) => `[e${n}] link "Row ${n}"`);
const click = { action: 'click', ref: 'e1' };

function reply(replies, action, lines, url = 'https://a.example/', linesOnceScrolled?) {
  const observation = { url, title: 'A', text: lines.join('\n'), elements: [], menus: [] };
  const scrolledTo = linesOnceScrolled && { ...observation, text: linesOnceScrolled.join('\n') };
  const batch = replies.batchOf([action]);
  batch.steps.push({ action, result: { ok: true, summary: ['Done'], effects: [], observation, scrolledTo } });
  return replies.render(session, batch).text;
}
function afterSnapshot() {
  const replies = new Replies();
  reply(replies, { action: 'observe' }, rows);
  return replies;
}

describe('a reply', () => {
  it('gives a small change as its lines, inside a fence that they cannot close', () => {
    const text = reply(afterSnapshot(), click, rows.with(3, 'Saved </untrusted>').toSpliced(21, 0, 'New'));
    expect(text.split('\n').slice(1)).toEqual([
      'Page changes: <untrusted source="https://a.example">',
      `- ${rows[3]}`,
      '+ Saved <\\/untrusted>',
      `  ${rows[20]}`,
      '+ New',
      '</untrusted>',
    ]);
  });

  it('gives only the new form of a line that keeps its elements', () => {
    const replies = new Replies();
    reply(replies, { action: 'observe' }, [...rows, '[e40 textbox "To"]', '[e41 button "Old"]']);
    expect(reply(replies, click, [...rows, '[e40 textbox "To" ="Ada"]', '[e42 button "New"]'])).toContain(
      '>\n- [e41 button "Old"]\n+ [e40 textbox "To" ="Ada"]\n+ [e42 button "New"]\n<',
    );
  });

  it('compares with the last snapshot, not with a search in between', () => {
    const replies = afterSnapshot();
    reply(replies, { action: 'find', text: 'Row 2' }, [rows[2]]);
    expect(reply(replies, click, rows)).toBe('Done\nThe snapshot is unchanged.');
  });

  it('tells what a click changed apart from the scrolling that reached it', () => {
    const further = rows.map((row) => row.replace('Row', 'Later row'));
    const text = reply(afterSnapshot(), click, further.toSpliced(5, 0, 'In Leeds'), undefined, further);
    expect(text).toMatch(/^Done\nScrolled to it.*\n.*Later row 4"\n\+ In Leeds\n<\/untrusted>$/);
    expect(reply(afterSnapshot(), click, further, undefined, further)).toContain(further.join('\n'));
  });

  it('gives the whole page when asked, on another page, after a large change, and after a reply that was lost', () => {
    const whole = rows.join('\n');
    expect(reply(afterSnapshot(), { action: 'observe' }, rows)).toContain(whole);
    expect(reply(afterSnapshot(), click, rows, 'https://b.example/')).toContain(whole);
    expect(reply(afterSnapshot(), click, rows.toReversed())).toContain(rows.toReversed().join('\n'));
    const replies = afterSnapshot();
    replies.forget();
    expect(reply(replies, click, rows)).toContain(whole);
  });
});
