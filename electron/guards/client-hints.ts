const PLATFORMS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'macOS', win32: 'Windows' };
const MARKS = ' (:-./);=?_';
const MADE_UP_VERSIONS = [8, 99, 24];

/** What Chromium of this major version calls itself. It adds a made-up brand, which it derives from the version. */
export function brands(major: number): string {
  const mark = (offset: number): string => MARKS.charAt((major + offset) % MARKS.length);
  const madeUp = `"Not${mark(0)}A${mark(1)}Brand";v="${MADE_UP_VERSIONS[major % MADE_UP_VERSIONS.length]}"`;
  const own = `"Chromium";v="${major}"`;
  return major % 2 === 0 ? `${madeUp}, ${own}` : `${own}, ${madeUp}`;
}

/** Chromium sends these with every request. Electron leaves them off, though scripts see them, which bot checks notice. */
export const CLIENT_HINTS: Readonly<Record<string, string>> = {
  'sec-ch-ua': brands(parseInt(process.versions.chrome, 10)),
  'sec-ch-ua-mobile': '?0',
  'sec-ch-ua-platform': `"${PLATFORMS[process.platform] ?? 'Linux'}"`,
};
