import type { ReactElement } from 'react';
import { displayOrigin, displayText } from '../../policy/display-text.ts';
import type { Phrase } from '../../policy/phrase.ts';

/** The one way in which text from a page or a model reaches the screen. */
export function UntrustedText({ text, origin = false }: { text: string; origin?: boolean }): ReactElement {
  return <bdi className="untrusted">{origin ? displayOrigin(text) : displayText(text)}</bdi>;
}

export function PhraseText({ phrase }: { phrase: Phrase }): ReactElement {
  return (
    <span className="phrase">
      {phrase.map((part, index) => (typeof part === 'string' ? part : <UntrustedText key={index} text={part.value} />))}
    </span>
  );
}
