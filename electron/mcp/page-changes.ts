import { diffArrays } from 'diff';

/** Past this many edits the comparison gives up, which bounds its time. */
const MAX_EDITS = 60;
/** Changes that are longer than this share of the page are harder to read than the page. */
const MAX_SHARE = 0.75;

const refsIn = (line: string): string => line.match(/\[e\d+ /g)?.join('') ?? '';

/**
 * The lines that went (`-`) and came (`+`), each run after the line it follows. Null if that saves too little. A line
 * that keeps its elements is known by them, so only its new form is given.
 */
export function pageChanges(before: string, after: string): string | null {
  const parts = diffArrays(before.split('\n'), after.split('\n'), { maxEditLength: MAX_EDITS });
  if (!parts) return null;
  const changes = parts
    .flatMap(({ added, removed, value }, index) => {
      if (added) return value.map((line) => `+ ${line}`);
      if (removed) {
        const renewed = new Set(parts[index + 1]?.added ? parts[index + 1]?.value.map(refsIn).filter(Boolean) : []);
        return value.filter((line) => !renewed.has(refsIn(line))).map((line) => `- ${line}`);
      }
      return parts[index + 1]?.added ? [`  ${value.at(-1)}`] : [];
    })
    .join('\n');
  return changes.length < after.length * MAX_SHARE ? changes : null;
}
