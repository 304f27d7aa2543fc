import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { describe, expect, it } from 'vitest';
import { testFolder } from '../storage/test-support.ts';
import { listTools, toCall } from './tools.ts';

describe('the tools', () => {
  it('keep Playwright MCP’s argument names, and need none that it does not', { timeout: 60_000 }, async () => {
    const peer = new Client({ name: 'test', version: '1' });
    const args = [path.resolve('node_modules/@playwright/mcp/cli.js')];
    await peer.connect(new StdioClientTransport({ command: process.execPath, args, cwd: testFolder() }));
    const theirs = new Map((await peer.listTools()).tools.map(({ name, inputSchema }) => [name, inputSchema]));
    await peer.close();

    const shared = listTools().filter(({ name }) => theirs.has(name));
    const added = shared.flatMap(({ name, inputSchema }) =>
      Object.keys(inputSchema.properties).flatMap((key) =>
        key in theirs.get(name).properties ? [] : `${name}.${key}`,
      ),
    );
    expect(shared).toHaveLength(17);
    expect(added).toEqual([
      'browser_snapshot.page',
      'browser_find.page',
      'browser_click.x',
      'browser_click.y',
      'browser_drag.path',
      'browser_file_upload.target',
    ]);
    for (const { name, inputSchema } of shared.filter((tool) => !/find|upload/.test(tool.name))) {
      expect(theirs.get(name).required ?? []).toEqual(expect.arrayContaining(inputSchema.required ?? []));
    }
  });

  it('each say what they do, and whether they may change anything', () => {
    for (const { name, description, annotations } of listTools()) {
      expect(description, name).toMatch(/\w/);
      expect(annotations.readOnlyHint ?? annotations.destructiveHint, name).toBeTypeOf('boolean');
    }
  });

  it.each([
    [
      'browser_click',
      { element: 'Send', target: 'e1', doubleClick: true },
      { action: 'click', ref: 'e1', double: true },
    ],
    [
      'browser_fill_form',
      { fields: [{ name: 'To', type: 'textbox', target: 'e2', value: 'x' }] },
      { action: 'fill', fields: [{ ref: 'e2', value: 'x' }] },
    ],
    ['browser_click', { target: 'e1', modifiers: [], button: null }, { action: 'click', ref: 'e1', modifiers: [] }],
    [
      'browser_click',
      { target: 'e1', modifiers: ['Shift'], x: 3, y: 4 },
      { action: 'click', ref: 'e1', modifiers: ['Shift'], x: 3, y: 4 },
    ],
    ['browser_type', { target: 'e1', text: 'a', slowly: true }, { action: 'type', ref: 'e1', text: 'a', slowly: true }],
    ['browser_drag', { startTarget: 'e1', endTarget: 'e2', path: [] }, { action: 'drag', ref: 'e1', to: 'e2' }],
    ['browser_take_screenshot', { fullPage: false, filename: '' }, { action: 'screenshot' }],
    ['browser_type', { target: 'e1', text: '', submit: false }, { action: 'type', ref: 'e1', text: '', submit: false }],
    ['browser_wait_for', { time: 900 }, { action: 'wait', ms: 30_000 }],
    ['browser_tabs', { action: 'select', index: 1 }, { action: 'tab', op: 'select', index: 1 }],
    ['browser_take_screenshot', { type: 'png', scale: 'css' }, { action: 'screenshot' }],
  ])('take %s as it is written for Playwright MCP', (name, input, action) => {
    expect(toCall(name, input, 'client').action).toEqual(action);
  });

  it.each([
    ['browser_evaluate', { function: '() => 1' }, 'runs no scripts'],
    ['browser_take_screenshot', { fullPage: true }, 'fullPage'],
    ['browser_batch', { calls: [] }, '1 to 12'],
    ['browser_batch', { calls: [{ name: 'snapshot' }, { name: 'mcp__x__browser_click' }] }, /Call 2.*at target/s],
    ['browser_batch', { calls: [{ name: 'browser_task', arguments: { task: 'Pay' } }] }, 'cannot be in a batch'],
    ['browser_batch', { calls: [{ name: 'browser_batch' }] }, 'cannot be in a batch'],
    ['constructor', {}, 'There is no tool'],
    ['browser_click', { target: 'e1', modifiers: ['Hyper'] }, 'modifiers'],
    ['browser_task', { task: 'Pay', confirm: 'no' }, 'confirm'],
    ['browser_type', { target: 'e1' }, 'at text'],
    ['browser_snapshot', { page: 0 }, 'at page'],
  ])('refuse %s with %j, naming the cause', (name, input, cause) => {
    expect(() => toCall(name, input, 'client')).toThrow(cause);
  });
});
