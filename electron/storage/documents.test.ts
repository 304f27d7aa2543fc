import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { passwordStore, systemKeychain } from './keychain.ts';
import { openModelKeys } from './model-keys.ts';
import { openCookieFile } from './profile/cookie-file.ts';
import { cookiesOf } from './profile/cookies.ts';
import { openRemembered } from './remembered.ts';
import { openSecrets } from './secrets.ts';
import { openSettings } from './settings.ts';
import { testFolder, testKeychain } from './test-support.ts';
import { openVault } from './vault.ts';

const noKeyring = { ...testKeychain, encrypt: async () => null };
/** Opens a store as a new launch would. */
const launch = async (open, file, keychain = testKeychain) => open(file, await openVault(path.dirname(file), keychain));
const secret = { name: 'bank', origin: 'https://bank.example', kind: 'password', value: 'correct horse' };
const fresh = () => path.join(testFolder(), 'file.json');
const fixture = (name) => path.join(testFolder('v1'), name);

function cookieJar(cookies = []) {
  const set = [];
  return { set, cookies: { get: async () => cookies, set: async (cookie) => void set.push(cookie) } };
}

describe('version 1', () => {
  it('opens every document', async () => {
    expect(openSettings(fixture('settings.json'), '/downloads').get()).toEqual({
      theme: 'dark',
      downloadsFolder: '/downloads',
      model: { provider: 'compatible', url: 'http://localhost:11434/v1', model: 'small' },
    });
    const remembered = openRemembered(fixture('remembered.json'));
    expect(remembered.at('https://mail.example')).toMatchObject([{ kind: 'recipient', value: 'dana@mail.example' }]);
    expect((await launch(openSecrets, fixture('secrets.json'))).reveal('bank')).toBe('correct horse');
    expect((await launch(openModelKeys, fixture('model-keys.json'))).get('openai')).toBe('example-key');
  });
});

describe('a document', () => {
  it.each([
    ['{"version":1,"data":{"the', 'is damaged'],
    ['', 'is damaged'],
    ['{"version":1,"data":{"theme":"plaid"}}', 'is damaged at "data.theme"'],
    ['{"version":2,"data":{}}', 'newer Countersign'],
  ])('that holds %j is reported and never overwritten', (text, cause) => {
    const file = fresh();
    fs.writeFileSync(file, text);
    const settings = openSettings(file, '/downloads');
    expect(settings.get().theme).toBe('system');
    expect(settings.problem()).toContain(cause);
    expect(() => settings.update({ theme: 'dark' })).toThrow(cause);
    expect(fs.readFileSync(file, 'utf8')).toBe(text);
  });

  it('loses nothing when it is repaired while the app is open', () => {
    const file = fixture('settings.json');
    const sound = fs.readFileSync(file);
    fs.writeFileSync(file, '{');
    const settings = openSettings(file, '/downloads');
    settings.get();
    fs.writeFileSync(file, sound);
    expect(() => settings.update({ theme: 'light' })).toThrow('repeat your change');
    expect(settings.update({ theme: 'light' })).toMatchObject({ theme: 'light', model: { model: 'small' } });
  });

  it('reads the same with a byte order mark and CRLF', () => {
    const file = fixture('settings.json');
    fs.writeFileSync(file, `\ufeff${fs.readFileSync(file, 'utf8').replaceAll('\n', '\r\n')}`);
    expect(openSettings(file, '/downloads').get().theme).toBe('dark');
  });

  it('keeps its old value when a write fails', () => {
    const file = fixture('settings.json');
    fs.mkdirSync(`${file}.tmp`);
    const settings = openSettings(file, '/downloads');
    expect(() => settings.update({ theme: 'light' })).toThrow('directory');
    expect([settings.get().theme, openSettings(file, '/').get().theme]).toEqual(['dark', 'dark']);
  });
});

describe('remembered items', () => {
  it('hold for one origin, kind and value, until removed', () => {
    const file = fresh();
    openRemembered(file).add({ origin: 'https://a.example', kind: 'recipient', value: 'dana' }, 'Dana');
    const remembered = openRemembered(file);
    expect(remembered.at('https://a.example')).toMatchObject([{ kind: 'recipient', value: 'dana' }]);
    expect(remembered.at('https://b.example')).toEqual([]);
    remembered.remove('https://a.example', 'recipient', 'dana');
    expect(openRemembered(file).list()).toEqual([]);
  });

  it('tell the first format’s "searches or prepares" from "only reads"', () => {
    const file = fresh();
    const item = { origin: 'https://a.example', kind: 'read', value: 'old', label: 'Old', at: 1 } as const;
    fs.writeFileSync(file, JSON.stringify({ version: 1, data: [item] }));
    openRemembered(file).add({ ...item, value: 'new' }, 'New');
    expect(
      openRemembered(file)
        .list()
        .map(({ kind }) => kind),
    ).toEqual(['prepares', 'read']);
  });
});

describe('secrets', () => {
  it('are encrypted on disk, and listed without their value', async () => {
    const file = fresh();
    (await launch(openSecrets, file)).add(secret);
    const stored = fs.readFileSync(file, 'utf8');
    expect(stored + Buffer.from(JSON.parse(stored).sealed, 'base64').toString()).not.toMatch(/horse|bank/);
    expect((await launch(openSecrets, file)).list()).toEqual([
      { name: 'bank', origin: secret.origin, kind: 'password' },
    ]);
  });

  it('stay in memory where there is no keyring', async () => {
    const file = fresh();
    const secrets = await launch(openSecrets, file, noKeyring);
    secrets.add(secret);
    expect(secrets.reveal('bank')).toBe('correct horse');
    expect(fs.readdirSync(path.dirname(file))).toEqual([]);
  });

  it('survive a session in which the keyring is locked', async () => {
    const file = fixture('secrets.json');
    const locked = await launch(openSecrets, file, noKeyring);
    locked.add({ ...secret, name: 'other' });
    expect(locked.problem()).toContain('keyring is locked or missing');
    expect((await launch(openSecrets, file)).reveal('bank')).toBe('correct horse');
  });

  it('take an origin as people type it', async () => {
    const secrets = await launch(openSecrets, fresh());
    secrets.add({ ...secret, origin: ' Bank.Example:443/login ' });
    expect(secrets.list()[0].origin).toBe('https://bank.example');
  });

  it.each([
    [{ origin: 'http://bank.example' }, 'one HTTPS site'],
    [{ origin: '*.example' }, 'one HTTPS site'],
    [{ origin: 'https://bank.example@evil.example' }, 'one HTTPS site'],
    [{ name: 'a}}b' }, 'A name takes'],
    [{ name: 'bank' }, 'already a secret'],
    [{ value: '' }, 'is empty'],
  ])('refuse %j', async (change, cause) => {
    const secrets = await launch(openSecrets, fixture('secrets.json'));
    expect(() => secrets.add({ ...secret, name: 'new', ...change })).toThrow(cause);
  });

  it('are not taken for sound when one byte has changed', async () => {
    const file = fresh();
    (await launch(openSecrets, file)).add(secret);
    const envelope = JSON.parse(fs.readFileSync(file, 'utf8'));
    const sealed = Buffer.from(envelope.sealed, 'base64');
    sealed[20] ^= 1;
    fs.writeFileSync(file, JSON.stringify({ ...envelope, sealed: sealed.toString('base64') }));
    expect((await launch(openSecrets, file)).problem()).toContain('cannot be decrypted');
  });

  it('stay as they are while no entry gives more than gibberish', async () => {
    const file = fixture('secrets.json');
    const before = fs.readFileSync(file, 'utf8');
    const gibberish = {
      ...testKeychain,
      decrypt: async () => '\ufffd',
      async *decryptFormer(sealed) {
        yield sealed.map(() => '\ufffd');
      },
    };
    expect((await launch(openSecrets, file, gibberish)).problem()).toContain('another keyring');
    expect(fs.readFileSync(file, 'utf8')).toBe(before);
  });
});

describe('the system’s keyring', () => {
  const marked = (prefix) => (text) => Buffer.from(prefix + text);

  it.each([
    ['linux', 'v10', false],
    ['linux', 'v11', true],
    ['darwin', 'v10', true],
  ])('on %s, marking its work %s, is a real one: %s', async (platform, prefix, expected) => {
    for (const call of ['encryptString', 'encryptStringAsync']) {
      const sealed = await systemKeychain({ [call]: marked(prefix) }, platform).encrypt('text');
      expect(sealed !== null).toBe(expected);
    }
  });

  it('needs none of the synchronous calls', async () => {
    const safeStorage = {
      decryptStringAsync: async (sealed) => ({ result: sealed.toString(), shouldReEncrypt: false }),
    };
    expect(await systemKeychain(safeStorage, 'linux').decrypt(Buffer.from('text'))).toBe('text');
  });

  it.each([
    ['linux', { XDG_CURRENT_DESKTOP: 'sway' }, 'gnome-libsecret'],
    ['linux', {}, 'gnome-libsecret'],
    ['linux', { XDG_CURRENT_DESKTOP: 'KDE' }, null],
    ['darwin', {}, null],
  ])('on %s with %j is asked for as %s', (platform, env, store) => {
    expect(passwordStore(platform, env)).toBe(store);
  });
});

describe('cookies', () => {
  const cookie = (domain, rest) => ({ name: 'id', value: domain, domain, secure: true, sameSite: 'lax', ...rest });
  const cookieFile = (file, jar) => launch((name, vault) => openCookieFile(name, vault, jar.cookies), file);

  it('of version 1 are restored', async () => {
    const jar = cookieJar();
    await (await cookieFile(fixture('sign-ins.json'), jar)).restore();
    expect(jar.set).toMatchObject([{ url: expect.stringContaining('mail.example') }]);
  });

  it('come back with their scope, and not once expired', async () => {
    const file = fresh();
    const before = cookieJar([
      cookie('www.mail.example', { hostOnly: true }),
      cookie('.mail.example'),
      cookie('old.mail.example', { expirationDate: 1 }),
    ]);
    await (await cookieFile(file, before)).save();
    const after = cookieJar();
    await (await cookieFile(file, after)).restore();
    expect(after.set.map(({ url, domain }) => [url, domain])).toEqual([
      ['https://www.mail.example/', undefined],
      ['https://mail.example/', '.mail.example'],
    ]);
  });

  it('belong to a site only by its whole name', async () => {
    const { cookies } = cookieJar([cookie('.mail.example'), cookie('gmail.example')]);
    expect(await cookiesOf(cookies, 'mail.example')).toMatchObject([{ domain: '.mail.example' }]);
  });
});
