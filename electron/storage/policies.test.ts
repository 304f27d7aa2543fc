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

  it('keeps a file written by hand when the form replaces it', () => {
    const { policies, backups } = open('v1');
    policies.set({ ...policies.load()[0], strict: true });
    policies.set({ ...policies.load()[0], unlistedSites: 'refuse' });
    expect(policies.load()).toMatchObject([{ strict: true, unlistedSites: 'refuse', elevateCrossOriginPosts: true }]);
    expect(backups()).toEqual([expect.stringContaining('# Sites that need more care.')]);
  });

  it('lets only a text that the user saves replace a newer file, and keeps that file', () => {
    const { policies, user, backups } = open();
    fs.writeFileSync(user, 'version: 2\n');
    expect(() => policies.set(DEFAULT_POLICY)).toThrow('cannot be used');
    policies.save('version: 1\n');
    expect(backups()).toEqual(['version: 2\n']);
  });
});
