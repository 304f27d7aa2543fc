/** The operating system's protection for small secrets. */
export interface Keychain {
  /** Null where there is no keyring, or it is locked. */
  encrypt(text: string): Promise<Buffer | null>;
  decrypt(sealed: Buffer): Promise<string>;
  /** What each of these says under the entries that earlier versions used. A wrong key may give gibberish. */
  decryptFormer?(sealed: readonly Buffer[]): AsyncIterable<readonly (string | null)[]>;
}

/** Electron 33 has only the synchronous calls, and Electron 46 only the others. */
type SafeStorage = Partial<Pick<Electron.SafeStorage, 'encryptStringAsync' | 'decryptStringAsync'>> & {
  encryptString(text: string): Buffer;
  decryptString(sealed: Buffer): string;
};

export function systemKeychain(safeStorage: SafeStorage, platform: NodeJS.Platform): Keychain {
  return {
    async encrypt(text): Promise<Buffer | null> {
      try {
        const sealed = await (safeStorage.encryptStringAsync?.(text) ?? safeStorage.encryptString(text));
        // Without a keyring, Chromium on Linux "encrypts" with a password that is written in its source, and marks it so.
        return platform === 'linux' && sealed.toString('latin1', 0, 3) === 'v10' ? null : sealed;
      } catch {
        return null;
      }
    },
    decrypt: async (sealed) =>
      safeStorage.decryptStringAsync
        ? (await safeStorage.decryptStringAsync(sealed)).result
        : safeStorage.decryptString(sealed),
  };
}

/**
 * Chromium looks for a keyring only on desktops that it knows by name, which leaves out sway, i3 and others. Every
 * keyring but KDE's speaks the Secret Service protocol, so that is what to ask for. Null leaves the choice to Chromium.
 */
export function passwordStore(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): string | null {
  const kde = env.KDE_FULL_SESSION || /kde|plasma/i.test(`${env.XDG_CURRENT_DESKTOP} ${env.DESKTOP_SESSION}`);
  return platform === 'linux' && !kde ? 'gnome-libsecret' : null;
}
