import { create } from 'zustand';

export type Screen = 'page' | 'demo' | 'history' | 'settings' | 'places' | 'downloads';
export type SettingsSection = 'model' | 'policy' | 'secrets' | 'sign-ins' | 'remembered' | 'general';

/** What only the chrome needs to know. */
interface View {
  /** What fills the page area. */
  readonly screen: Screen;
  readonly section: SettingsSection;
  readonly panelOpen: boolean;
  /** The open card has not brought the panel forward, because that would have hidden what the user was typing in. */
  readonly cardWaits: boolean;
  readonly finding: boolean;
  /** Whether the address bar's list is open over the page. */
  readonly suggesting: boolean;
  readonly error: string | null;
}

/** Below this width the panel takes the page's place. chrome.css has the same figure. */
export const narrow = matchMedia('(width < 720px)');

export const useView = create<View>(() => ({
  screen: 'page',
  section: 'model',
  panelOpen: !narrow.matches,
  cardWaits: false,
  finding: false,
  suggesting: false,
  error: null,
}));

export function showScreen(screen: Screen): void {
  useView.setState(({ panelOpen }) => ({ screen, panelOpen: panelOpen && !narrow.matches }));
}

export function showSettings(section: SettingsSection): void {
  useView.setState({ section });
  showScreen('settings');
}
