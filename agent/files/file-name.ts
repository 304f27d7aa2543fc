import sanitize from 'sanitize-filename';

/** File systems allow 255 bytes, and a copy may need room for " (999)". */
const MAX_STEM_BYTES = 200;

const PROGRAM_EXTENSIONS = new Set(
  `apk app appimage application appx bash bat chm cmd com command cpl deb desktop dll dmg dylib elf exe hta inf jar jnlp js jse
  lnk msc msi msix msp pif pkg ps1 psm1 reg rpm run scf scr sh so url vb vbe vbs ws wsf wsh xll zsh`.split(/\s+/),
);

/** In lower case, without its dot; empty if there is none. */
export function extensionOf(name: string): string {
  return /\.([a-z\d]{1,16})$/i.exec(name)?.[1]?.toLowerCase() ?? '';
}

/** Whether opening a file of this name would run it. */
export function isProgramName(name: string): boolean {
  return PROGRAM_EXTENSIONS.has(extensionOf(name));
}

/** A name that is one visible file on every system, and that shows its true extension. */
export function safeName(suggested: string): string {
  const visible = (suggested.split(/[/\\]/).at(-1) ?? '')
    .replace(/[\p{C}\p{Default_Ignorable_Code_Point}]/gu, '')
    .normalize()
    .replace(/[\s\u2800]+/g, ' ')
    .replace(/[<>:"|?*]/g, '_')
    .replace(/^[. -]+|(?<![. ])[. ]+$/g, '');
  const extension = extensionOf(visible) && visible.slice(visible.lastIndexOf('.'));
  const stem = visible.slice(0, visible.length - extension.length);
  const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(MAX_STEM_BYTES));
  return sanitize(stem.slice(0, read) + extension) || `download${extension}`;
}

/** "report (2).pdf", and "data (2).tar.gz". */
export function numbered(name: string, copy: number): string {
  return copy === 1 ? name : name.replace(/(?:\.tar)?\.[^.]*$|$/i, (extension) => ` (${copy})${extension}`);
}
