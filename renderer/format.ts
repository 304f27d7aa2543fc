const time = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const dateTime = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const SIZE_UNITS = ['byte', 'kilobyte', 'megabyte', 'gigabyte'];

export function formatTime(at: number): string {
  return time.format(at);
}

export function formatDateTime(at: number): string {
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
