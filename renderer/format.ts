// Made on first use: the first format takes longer to make than the chrome's first render.
let time: Intl.DateTimeFormat | undefined;
let dateTime: Intl.DateTimeFormat | undefined;
const SIZE_UNITS = ['byte', 'kilobyte', 'megabyte', 'gigabyte'];

export function formatTime(at: number): string {
  time ??= new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
  return time.format(at);
}

export function formatDateTime(at: number): string {
  dateTime ??= new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return dateTime.format(at);
}

export function formatSize(bytes: number): string {
  const power = Math.max(
    0,
    SIZE_UNITS.findLastIndex((_, index) => bytes >= 1000 ** index),
  );
  const unitDisplay = power === 0 ? 'long' : 'short';
  return (bytes / 1000 ** power).toLocaleString('en-GB', {
    style: 'unit',
    unit: SIZE_UNITS[power],
    unitDisplay,
    maximumFractionDigits: 1,
  });
}

/** "1 task", "1,200 tasks". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString()} ${noun}${count === 1 ? '' : 's'}`;
}
