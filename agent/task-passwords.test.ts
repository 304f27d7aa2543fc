import { expect, it } from 'vitest';
import { passwordsIn, withoutPasswords } from './task-passwords.ts';

it.each([
  ['Log in at shop.example with password hunter2 and pay $5', 'hunter2'],
  ['Log in as dana with the password swordfish.', 'swordfish'],
  ['My password is Tr0ub$4dor&3, check my orders', 'Tr0ub$4dor&3'],
  ['The password for shop.example is swordfish', 'swordfish'],
  ['user: dana\npassword: correct.horse', 'correct.horse'],
  ['Use the passphrase "correct horse battery staple" there', 'correct horse battery staple'],
  ['Change my password at shop.example to swordfish', 'swordfish'],
  ['Enter PIN 4471.', '4471'],
  ['Sign in as dana / hunter2', 'hunter2'],
  ['Sign in as dana@example.test with hunter2', 'hunter2'],
  ['Log in at http://shop.localhost:8080/a1b2c3 as dana:hunter2', 'hunter2'],
  ['Sign in. It is Xk9#mPq2 for dana', 'Xk9#mPq2'],
  ['Open https://dana:hunter2@shop.example/', 'hunter2'],
  ['Mein Passwort ist Geheim!23', 'Geheim!23'],
  ['登录，密码是abc12345。', 'abc12345'],
])('finds the password in %j', (text, password) => {
  expect(passwordsIn(text)).toEqual([password]);
  expect(withoutPasswords(text)).toBe(text.replace(password, '[secret]'));
});

it.each([
  'Reset my password at https://shop.example/reset',
  'Reset my password at http://shop.localhost:8080/',
  'Send the password to Dana',
  'Tell me if the password is wrong.',
  'Open the password settings and turn on alerts',
  'Change the password reset address to dana@example.test',
  'Sign in with password {{secret:shop}}',
  'Sign in as dana2@example.test and pay $42.50 for INV-2024-001 with Report2024.pdf',
  'Pin the note about Q3budget2024',
  'Order part Xk9#mPq2',
])('leaves %j alone', (text) => {
  expect(passwordsIn(text)).toEqual([]);
});
