import { ranges } from '../../agent/page/format.ts';
import type { MenuLine, Observation } from '../../agent/page/observation.ts';
import { originOf } from '../../policy/address.ts';

/** Fewer elements take no more room than the note that would stand for them. */
const MIN_FOLDED = 3;
const MAX_REMEMBERED = 1000;

/** Leaves out the menus and footers that a client has read on a site's earlier pages, and keeps their references good. */
export class Menus {
  /** The references with which each line was last given, and on which page. */
  readonly #given = new Map<string, { readonly url: string; readonly refs: readonly string[] }>();
  /** From a reference that the client has to that of the same item on the present page. */
  readonly #successors = new Map<string, string>();
  #url = '';

  current(ref: string): string {
    return this.#successors.get(ref) ?? ref;
  }

  /** To be called with everything that the client is shown. */
  saw({ url, elements }: Observation): void {
    if (url !== this.#url) this.#successors.clear();
    this.#url = url;
    for (const { ref } of elements) this.#successors.delete(ref);
  }

  /** The page's text, which the client is about to be given: all of it, or with known runs of lines folded. */
  text(page: Observation, whole: boolean): string {
    const menus = new Map(page.menus.map((menu) => [menu.line, menu]));
    const keyOf = ({ wording }: MenuLine): string => `${originOf(page.url)} ${wording}`;
    const known = new Map(page.menus.map((menu) => [menu, whole ? undefined : this.#given.get(keyOf(menu))]));
    const live = new Set(page.elements.map(({ ref }) => ref));
    // An old reference must come to mean one element only. On one page, a like line that scrolls in is another item's.
    const isFree = (ref: string, url: string): boolean =>
      url !== page.url && !live.has(ref) && !this.#successors.has(ref);
    const isPlain = (menu: MenuLine): boolean => {
      const given = known.get(menu);
      return (
        page.menus.every((other) => other === menu || other.wording !== menu.wording) &&
        !!given?.refs.every((ref, index) => this.current(ref) === menu.refs[index] || isFree(ref, given.url))
      );
    };

    const lines: string[] = [];
    const run: MenuLine[] = [];
    const give = (menu: MenuLine): void => {
      if (this.#given.size >= MAX_REMEMBERED) this.#given.clear();
      this.#given.set(keyOf(menu), { url: page.url, refs: menu.refs });
      lines.push(menu.line);
    };
    const endRun = (): void => {
      const folded = run.splice(0);
      const [old, now] = [folded.flatMap((menu) => known.get(menu)?.refs ?? []), folded.flatMap(({ refs }) => refs)];
      if (old.length < MIN_FOLDED) return folded.forEach(give);
      for (const [index, ref] of old.entries()) this.#successors.set(ref, now[index] ?? ref);
      lines.push(`(Menu as before; ${ranges(old)} still work)`);
    };
    for (const line of page.text.split('\n')) {
      const menu = menus.get(line);
      if (menu && isPlain(menu)) run.push(menu);
      else {
        endRun();
        if (menu) give(menu);
        else lines.push(line);
      }
    }
    endRun();
    return lines.join('\n');
  }
}
