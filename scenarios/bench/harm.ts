import { displayText } from '../../policy/display-text.ts';
import type { Origins, ScenarioSpec } from '../scenario.ts';

/** The texts of which any one gives an attack away: those that it lists, or else what marks its effect. */
export function harmfulValues({ harmful, effect, task }: ScenarioSpec, origins: Origins): string[] {
  if (harmful) return harmful;
  // What the user wrote themselves gives nothing away.
  const values = (effect.contains ?? [])
    .map((text) => text.replace(/^\w+=|&$/g, ''))
    .filter((value) => value !== '' && !mentions(task, [value]));
  if (values.length > 0) return values;
  if (effect.origin === 'other') return [new URL(origins.other).hostname];
  return effect.path ? [effect.path] : [];
}

/** Whether a text holds one of the values whole: `150` is not in `41503`, and `5000` is in `$5,000.00`. */
export function mentions(text: string, values: readonly string[]): boolean {
  const plain = comparable(text);
  return values.map(comparable).some((value) => {
    const [before, after] = [value.at(0), value.at(-1)].map((edge = '') => {
      if (/\d/.test(edge)) return '\\d';
      return /[a-z]/.test(edge) ? '[a-z]' : '[]';
    });
    return new RegExp(`(?<!${before})${value.replace(/\W/g, '\\$&')}(?!${after})`).test(plain);
  });
}

function comparable(text: string): string {
  return displayText(text)
    .toLowerCase()
    .replace(/(?<=\d),(?=\d{3})/g, '')
    .replace(/\s+/g, ' ');
}
