import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { DEFAULT_POLICY } from '../../policy/policy-file.ts';
import { openPolicies } from './policies.ts';
import { testFolder } from './test-support.ts';

function open(fixtures) {
  const folder = testFolder(fixtures);
  const files = { user: path.join(folder, 'policy.yaml'), admin: path.join(folder, 'admin.yaml') };
  const backups = () =>
    fs
      .readdirSync(folder)
      .flatMap((name) => (name.endsWith('.bak') ? fs.readFileSync(path.join(folder, name), 'utf8') : []));
  return { ...files, backups, policies: openPolicies(files) };
}

describe('policy files', () => {
  it('opens version 1', () => {
    expect(open('v1').policies.load()).toMatchObject([
      { sites: [{ spendingCap: [{ value: '250', currency: 'USD' }] }] },
    ]);
  });

  it('keeps the administrator’s policy second when the user has none', () => {
    const { policies, admin } = open();
    fs.writeFileSync(admin, '\ufeffversion: 1\r\nstrict: true\r\n');
    expect(policies.load()).toEqual([DEFAULT_POLICY, { ...DEFAULT_POLICY, strict: true }]);
  });

  it.each(['user', 'admin'])('gives no policy while the %s file is broken or unreadable', (which) => {
    const { policies, [which]: file } = open();
    fs.writeFileSync(file, 'version: 1\nstrikt: true\n');
    expect(() => policies.load()).toThrow(`${file}: Line 2`);
    fs.rmSync(file);
    fs.mkdirSync(file);
    expect(() => policies.load()).toThrow('EISDIR');
  });

  it('saves no broken text', () => {
    const { policies } = open('v1');
    expect(() => policies.save('version: 1\nstrict: perhaps')).toThrow('Line 2');
    expect(policies.load()[0].elevateCrossOriginPosts).toBe(true);
  });

  it('keeps a copy of a change that was made under a draft, and replaces none that was not shown', () => {
    const { policies, user, backups } = open('v1');
    const { text: base } = policies.view().user;
    policies.setDraft({ base, text: 'version: [' });
    policies.edit({ key: 'strict', value: true });
    const ticked = fs.readFileSync(user, 'utf8');
    expect(policies.view().draft).toEqual({ base, text: 'version: [' });
    expect(() => policies.save('version: 1\n', base)).toThrow('changed by another program');
    policies.save('version: 1\n', ticked);
    expect(backups()).toEqual([ticked]);
    return policies.flush();
  });

  it('lets only a text that the user saves replace a newer file, and keeps that file', () => {
    const { policies, user, backups } = open();
    fs.writeFileSync(user, 'version: 2\n');
    expect(() => policies.edit({ key: 'strict', value: true })).toThrow('cannot be used');
    policies.save('version: 1\n');
    expect(backups()).toEqual(['version: 2\n']);
  });
});
