import { describe, expect, it } from 'vitest';
import { COUNTERSIGN, PLAYWRIGHT } from './dialects.ts';

const save = { role: 'button', name: 'Save' };
const nameless = { role: 'textbox', name: '' };

describe('reading a reference', () => {
  it('takes the line that came, not the one that went', () => {
    expect(COUNTERSIGN.refIn('- [e1 button "Save"]\n+ [e2 link "Save"] [e3 button "Save"]', save)).toBe('e3');
    const diff = '-   - button "Save" [ref=e1]\n+   - button "Save" [active] [ref=f2e3]';
    expect(PLAYWRIGHT.refIn(diff, save)).toBe('f2e3');
  });

  it('tells a nameless element from a named one', () => {
    expect(COUNTERSIGN.refIn('[e1 textbox "Search"]\n[e2 textbox ~input]', nameless)).toBe('e2');
    expect(PLAYWRIGHT.refIn('- textbox "Search" [ref=e1]\n- textbox [ref=e2]', nameless)).toBe('e2');
  });

  it('does not take the peer’s echo of a search for a match', () => {
    expect(PLAYWRIGHT.refIn('No matches found for /button "[^"]*Save/.', save)).toBeUndefined();
  });
});
