// How each server writes elements, and how it is best asked for one.

/** An element, by its role and part of its name. An empty name means an element that has none. */
export interface Wanted {
  readonly role: string;
  readonly name: string;
  /** Its name is all of that, and not a part. */
  readonly whole?: boolean;
  /** What opens the menu into which the site folds it in Countersign's tab, which is narrower than the peer's. */
  readonly behind?: Wanted;
  /** What the peer calls it, where that differs. */
  readonly peer?: Partial<Wanted>;
}

export interface Dialect {
  /** The reference of the first such element in a reply. */
  refIn(text: string, wanted: Wanted): string | undefined;
  /** Its whole name. */
  nameIn(text: string, wanted: Wanted): string | undefined;
  /** The ways to name it as a target with no reference. `whole` is its name, if a reply has shown that. */
  byLabel(wanted: Wanted, whole?: string): string[];
  /** The arguments of the narrowest `browser_find`. */
  query(wanted: Wanted | string): Record<string, unknown>;
  /** Whether what earlier replies said of the page still holds after this answer to an action. */
  keepsPage(text: string): boolean;
}

function namePattern({ name, whole }: Wanted): string {
  const words = name.replace(/[^\w ]/g, '.');
  return name === '' ? '(?! ")' : whole ? ` "${words}"` : ` "[^"]*${words}`;
}

function peerPattern(wanted: Wanted): string {
  const theirs = { ...wanted, ...wanted.peer };
  return theirs.role + namePattern(theirs);
}

/** Both servers begin a line that has gone with a minus. The peer's own lines begin with one too. */
const without = (text: string, gone: RegExp): string => text.replace(gone, '');

export const COUNTERSIGN: Dialect = {
  refIn: (text, wanted) =>
    new RegExp(`\\[(\\w+) ${wanted.role}${namePattern(wanted)}`).exec(without(text, /^- .*/gm))?.[1],
  nameIn: (text, wanted) => new RegExp(`\\[\\w+ ${wanted.role}(?=${namePattern(wanted)}) "([^"]*)"`).exec(text)?.[1],
  byLabel: ({ role, name }, whole) => [whole ? `${role} "${whole}"` : name],
  query: (wanted) => ({ text: typeof wanted === 'string' ? wanted : `${wanted.role} ${wanted.name}`.trim() }),
  keepsPage: (text) => !text.includes('\nPage: '),
};

export const PLAYWRIGHT: Dialect = {
  refIn: (text, wanted) =>
    new RegExp(`- '?${peerPattern(wanted)}.*?\\[ref=(\\w+)`).exec(without(text, /^- +- .*/gm))?.[1],
  nameIn: (text, wanted) => new RegExp(`- '?(?=${peerPattern(wanted)})\\w+ "([^"]*)"`).exec(text)?.[1],
  byLabel(wanted, whole) {
    const { role, name } = { ...wanted, ...wanted.peer };
    return ['', ', exact: true'].map((exact) => `getByRole('${role}', { name: '${whole ?? name}'${exact} })`);
  },
  query: (wanted) => ({
    ...(typeof wanted === 'string' ? { text: wanted } : { regex: peerPattern(wanted) }),
    maxResults: 1,
  }),
  keepsPage: (text) => !text.includes('### Snapshot') || text.includes('### Snapshot changes'),
};
