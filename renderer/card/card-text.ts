import { decodeHTML } from 'entities';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import type { Card } from '../../policy/card.ts';
import { CardFace } from './CardFace.tsx';

/**
 * The words that a card shows before anything is unfolded, in order, from its banner down to its tick boxes. They are
 * read off the real card's markup, in which React has escaped every `<` and `>` that is text.
 */
export function cardText(card: Card): string {
  const text = renderToStaticMarkup(createElement(CardFace, { card }))
    .replace(/<\/summary>.*?<\/details>/gs, '\n')
    .replace(/<\/(?:p|div|li|h\d|dt|dd)>/g, '\n')
    .replace(/<[^>]*>/g, '');
  return decodeHTML(text)
    .replace(/ *\n\s*/g, '\n')
    .replace(/ +/g, ' ')
    .trim();
}
