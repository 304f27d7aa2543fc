import { create } from 'zustand';
import type { AppState } from '../electron/ipc/contract.ts';
import type { TabState } from '../electron/ipc/tab-state.ts';

/** The chrome's copy of what the main process has published so far. Only commands change it. */
export const useApp = create<Partial<AppState>>(() => ({}));

export function activeTabOf({ tabs, activeTab }: Partial<AppState>): TabState | undefined {
  return tabs?.find((tab) => tab.id === activeTab);
}

export function useActiveTab(): TabState | undefined {
  return useApp(activeTabOf);
}
