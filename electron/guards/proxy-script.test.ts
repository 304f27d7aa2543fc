import { expect, test } from 'vitest';
import { proxyScriptHosts } from './proxy-script.ts';

test.each([
  ["'http://pac.example:8080/proxy.pac'\n", ['pac.example']],
  [
    '<dictionary> {\n  ProxyAutoConfigEnable : 1\n  ProxyAutoConfigURLString : https://pac.example/a\n}',
    ['pac.example'],
  ],
  ['\r\n    AutoConfigURL    REG_SZ    http://pac.example/a.pac\r\n', ['pac.example']],
  ['[Proxy Settings]\nhttpProxy=http://proxy.example 80\nProxy Config Script=http://pac.example/a', ['pac.example']],
  ["'http://*,MAP/'", []],
  ["''", []],
])('the settings %j let Chromium look up %j', (settings, hosts) => {
  expect(proxyScriptHosts('', settings)).toEqual(['wpad', ...hosts]);
});
