import { useState, type ReactElement } from 'react';
import { displayText } from '../../policy/display-text.ts';
import type { Phrase } from '../../policy/phrase.ts';

const MAX_LENGTH = 160;

/** Never between the halves of a surrogate pair. */
function boundary(text: string, index: number): number {
  return /[\udc00-\udfff]/.test(text.charAt(index)) ? index + 1 : index;
}

/**
 * Untrusted text that cannot push the rest of a card out of sight. It is cut in the middle, since an address's host
 * and whatever was added to a message are at the end.
 */
export function CutText({ text, length = MAX_LENGTH }: { text: string; length?: number }): ReactElement {
  const [open, setOpen] = useState(false);
  const shown = displayText(text);
  if (shown.length <= length) return <bdi className="untrusted">{shown}</bdi>;
  const head = boundary(shown, Math.floor(length / 2));
  const tail = boundary(shown, shown.length - Math.floor(length / 3));
  return (
    <bdi className="untrusted">
      {open ? shown : shown.slice(0, head)}
      <button
        type="button"
        className="card-more"
        aria-expanded={open}
        aria-label={open ? 'Show less' : `Show ${tail - head} more characters`}
        onClick={() => setOpen(!open)}
      >
        {open ? 'less' : `…+${tail - head}…`}
      </button>
      {!open && shown.slice(tail)}
    </bdi>
  );
}

export function Quoted({ text }: { text: string }): ReactElement {
  return (
    <span className="quoted">
      “<CutText text={text} />”
    </span>
  );
}

export function CutPhrase({ phrase }: { phrase: Phrase }): ReactElement {
  return (
    <span className="phrase">
      {phrase.map((part, index) => (typeof part === 'string' ? part : <CutText key={index} text={part.value} />))}
    </span>
  );
}
