import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

const ASK_MS = 1000;
const WINDOWS_SETTINGS = String.raw`HKCU\Software\Microsoft\Windows\CurrentVersion\Internet Settings`;
/** The setting, as macOS, Windows, KDE and GNOME each write it. A plain address is the environment's or a switch's. */
const SCRIPT_ADDRESS = /(?:ProxyAutoConfigURLString : |REG_SZ\s+|Proxy Config Script=|^'?)https?:\/\/([\w.-]+)/gm;

function output(command: string, ...args: string[]): string {
  return execFileSync(command, args, { encoding: 'utf8', timeout: ASK_MS, stdio: 'pipe', windowsHide: true });
}

function desktopSettings(): string {
  const desktop = process.env.XDG_CURRENT_DESKTOP;
  try {
    if (process.platform === 'darwin') return output('scutil', '--proxy');
    if (process.platform === 'win32') return output('reg', 'query', WINDOWS_SETTINGS, '/v', 'AutoConfigURL');
    if (desktop?.includes('KDE')) return readFileSync(path.join(homedir(), '.config/kioslaverc'), 'utf8');
    return desktop ? output('gsettings', 'get', 'org.gnome.system.proxy', 'autoconfig-url') : '';
  } catch {
    return '';
  }
}

/**
 * The hosts from which the system's proxy script may come. Chromium fetches that script itself, and may look up no other
 * name, so they must be known before it starts.
 */
export function proxyScriptHosts(switchValue: string, settings: string = desktopSettings()): string[] {
  const text = [switchValue, process.env.auto_proxy, settings].join('\n');
  return ['wpad', ...Array.from(text.matchAll(SCRIPT_ADDRESS), ([, host = '']) => host)];
}
