import { dialog, nativeTheme } from 'electron';
import { z } from 'zod';
import { policyEditSchema } from '../../policy/policy-file-edit.ts';
import { mayChoose } from '../../policy/site-policy.ts';
import { policyDraftSchema } from '../storage/policies.ts';
import type { StoredSite } from '../storage/profile/profile.ts';
import { rememberedSchema, type RememberedItem } from '../storage/remembered.ts';
import { secretSchema, type SecretLabel } from '../storage/secrets.ts';
import { themeSchema, type Settings } from '../storage/settings.ts';
import type { Stores } from '../storage/stores.ts';
import { forgetSecret } from '../tasks/passwords.ts';
import type { AppWindow } from '../app-window.ts';
import { command, type Command } from './channel.ts';

/** What the settings page shows. It never holds a secret's value, a key or a cookie. */
export interface SettingsView extends Pick<Settings, 'theme' | 'downloadsFolder'> {
  /** If false, secrets, model keys and cookies last only until the app closes, and the page must say so. */
  readonly keyring: boolean;
  readonly secrets: readonly SecretLabel[];
  readonly signIns: readonly StoredSite[];
  /** One that the policy forbids stays stored, and does not hold. */
  readonly remembered: readonly (RememberedItem & { readonly forbidden: boolean })[];
  /** Stored files that cannot be read. */
  readonly problems: readonly string[];
}

/** Each change answers with the new view. */
// oxlint-disable-next-line typescript/explicit-function-return-type -- the inferred record is the IPC contract
export function settingsCommands(stores: Stores, window: AppWindow) {
  const { settings, secrets, profile, remembered, policies } = stores;

  async function view(): Promise<SettingsView> {
    const { theme, downloadsFolder } = settings.get();
    const items = remembered.list();
    // Settings must open while a policy file is broken, so that it can be mended. The first screen asks too, and should not
    // wait for the files to be parsed.
    const files = items.length > 0 ? policies.view() : null;
    const sound = [files?.user, files?.admin].flatMap((file) => file?.policy ?? []);
    return {
      theme,
      downloadsFolder,
      keyring: stores.vault.available,
      secrets: secrets.list(),
      signIns: await profile.sites(),
      remembered: items.map((item) => ({ ...item, forbidden: !mayChoose(sound, item.origin, item.kind, Date.now()) })),
      problems: stores.problems(),
    };
  }

  const change = <Schema extends z.ZodType>(
    schema: Schema,
    apply: (argument: z.output<Schema>) => unknown,
  ): Command<Schema, Promise<SettingsView>> =>
    command(schema, async (argument) => {
      await apply(argument);
      return view();
    });

  return {
    'settings.get': command(z.void(), view),
    'settings.setTheme': change(z.object({ theme: themeSchema }), ({ theme }) => {
      nativeTheme.themeSource = settings.update({ theme }).theme;
    }),
    'settings.chooseDownloadsFolder': change(z.void(), async () => {
      const { filePaths } = await dialog.showOpenDialog(window.browserWindow, {
        defaultPath: settings.get().downloadsFolder,
        properties: ['openDirectory', 'createDirectory'],
      });
      if (filePaths[0]) settings.update({ downloadsFolder: filePaths[0] });
    }),
    'secrets.add': change(secretSchema, (secret) => {
      secrets.add(secret);
      forgetSecret(stores.history, secret);
    }),
    'secrets.remove': change(secretSchema.pick({ name: true }), ({ name }) => secrets.remove(name)),
    'secrets.restore': change(secretSchema.pick({ name: true }), ({ name }) => secrets.restore(name)),
    /** Keeps the sign-in of the site in the current tab. */
    'signIns.keep': change(z.void(), async () => {
      const tab = window.tabs.current();
      if (!tab || !/^https?:/.test(tab.url)) throw new Error('Open the site and sign in first.');
      await profile.keep(tab.group.session, tab.url);
    }),
    'signIns.remove': change(z.object({ site: z.string() }), ({ site }) => profile.clear(site)),
    'signIns.clear': change(z.void(), async () => {
      await profile.clear(null);
      stores.places.clearVisits();
      window.tabs.forgetClosed();
    }),
    'remembered.remove': change(rememberedSchema.pick({ origin: true, kind: true, value: true }), (item) =>
      remembered.remove(item.origin, item.kind, item.value),
    ),
    'policy.get': command(z.void(), () => policies.view()),
    'policy.save': command(z.object({ text: z.string(), shown: z.string().optional() }), ({ text, shown }) =>
      policies.save(text, shown),
    ),
    'policy.edit': command(policyEditSchema, (edit) => policies.edit(edit)),
    'policy.draft': command(policyDraftSchema, (draft) => policies.setDraft(draft)),
  };
}
