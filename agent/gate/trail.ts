import type { ControlFacts } from '../../policy/control.ts';
import type { Change, Press, Trail } from '../../policy/trail.ts';

const MAX_PRESSES = 20;
const MAX_CHANGES = 300;
/** Using one of these is a change, which the executor reports as such. */
const CHANGING_ROLES = /^(checkbox|radio|switch|option|combobox|listbox|slider|menuitemcheckbox|menuitemradio)$/;
const TYPED_ROLES = /^(textbox|searchbox|spinbutton)$/;

/** Keeps what the agent has pressed and changed since the last commit. */
export class TrailKeeper {
  #presses: Press[] = [];
  readonly #changes = new Map<string, Trail['changes'][number]>();
  #documents = 0;
  #committed = false;

  current(): Trail {
    return {
      presses: this.#presses,
      changes: [...this.#changes.values()].filter(({ kind, before, after }) => kind === 'secret' || before !== after),
    };
  }

  /** The trail as it would be after this press. */
  after(control: ControlFacts | null, key?: string): Trail {
    const { presses, changes } = this.current();
    const changesIt =
      control &&
      (key === undefined
        ? CHANGING_ROLES.test(control.role) || TYPED_ROLES.test(control.role)
        : /^(.|Space|Tab|Arrow\w+|Backspace)$/.test(key) && !/^(button|link|menuitem)$/.test(control.role));
    if (!control || changesIt) return { presses, changes };
    const { role, name: label, peers, around } = control;
    const press = { role, label, key: key ?? null, peers, around, confirmed: null, left: false };
    return { presses: [...presses, press].slice(-MAX_PRESSES), changes };
  }

  pressed(control: ControlFacts | null, key?: string): void {
    this.#presses = [...this.after(control, key).presses];
  }

  changed(change: Change): void {
    const key = `${this.#documents} ${change.id}`;
    const before = this.#changes.get(key)?.before ?? change.before;
    if (this.#changes.size < MAX_CHANGES || this.#changes.has(key))
      this.#changes.set(key, { ...change, before, left: false });
  }

  confirmed(message: string): void {
    this.#presses = this.#presses.map((press, at, all) =>
      at === all.length - 1 ? { ...press, confirmed: message } : press,
    );
  }

  /** Another document has loaded. What led to it still explains it. */
  left(): void {
    this.#documents++;
    this.#presses = this.#presses.map((press) => ({ ...press, left: true }));
    for (const [key, change] of this.#changes) this.#changes.set(key, { ...change, left: true });
  }

  /** The trail lasts until the next action, since one press may send several requests. */
  committed(): void {
    this.#committed = true;
  }

  /** A read has followed a press. Where all that was entered is a password and a name, that was a sign-in. */
  read(): void {
    const kinds = this.current().changes.map(({ kind }) => kind);
    if (['secret', 'secret,text'].includes(kinds.toSorted().join())) this.committed();
  }

  clear(): void {
    this.#presses = [];
    this.#changes.clear();
    this.#committed = false;
  }

  /** An action begins. */
  begin(): void {
    if (this.#committed) this.clear();
  }
}
