import { expect, it } from 'vitest';
import { Menus } from './menus.ts';

function show(menus: Menus, url: string, first: number): string {
  const refs = [0, 1, 2].map((offset) => `e${first + offset}`);
  const line = refs.map((ref) => `[${ref} button]`).join('');
  const page = { url, text: line, elements: refs.map((ref) => ({ ref })), menus: [{ line, wording: 'same', refs }] };
  menus.saw(page);
  return menus.text(page, false);
}

it('carries a reference to the next page, and never to a like line on one page', () => {
  const menus = new Menus();
  show(menus, 'https://a.test/1', 1);
  expect(show(menus, 'https://a.test/1', 4)).toContain('[e4');
  expect(show(menus, 'https://a.test/2', 7)).toBe('(Menu as before; e4-e6 still work)');
  expect(show(menus, 'https://a.test/2', 10)).toContain('[e10');
  expect([menus.current('e1'), menus.current('e4')]).toEqual(['e1', 'e7']);
});
