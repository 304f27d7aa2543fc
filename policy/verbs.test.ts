import { expect, it } from 'vitest';
import { commandsInIdentifier, identifierWords, verbsInIdentifier, verbsInLabel } from './verbs.ts';

it.each([
  ['Send', ['send']],
  ['Place your order', ['pay']],
  ['Check out', ['pay']],
  ['Save draft', ['save']],
  ['Move to Trash', ['delete']],
  ['Sign in', ['sign-in']],
  ['Post', ['publish']],
  ['Yes, delete and unsubscribe', ['delete', 'cancel']],
  ['Konto LÖSCHEN', ['delete']],
  ['Zahlungspflichtig bestellen', ['pay']],
  ['Envoyer', ['send']],
  ['Eliminar cuenta', ['delete']],
  ['Usuń', ['delete']],
  ['Оплатить', ['pay']],
  ['削除する', ['delete']],
  ['立即购买', ['pay']],
  ['Order status', []],
  ['View post', []],
  ['Sent items', []],
  ['Next page', []],
  ['', []],
])('the label %j names %j', (label, verbs) => expect(verbsInLabel(label)).toEqual(verbs));

it.each([
  ['deleteAccount', ['delete'], ['delete']],
  ['/deleteuser.php', ['delete'], ['delete']],
  ['close_account', ['delete'], ['delete']],
  ['WIPE_DEVICE', ['delete'], ['delete']],
  ['/tokens/3/revoke', ['grant'], ['grant']],
  ['setRole', ['grant'], ['grant']],
  ['disable2FA', ['grant'], ['grant']],
  ['/transfer', ['pay'], ['pay']],
  ['placeOrder', ['pay'], ['pay']],
  ['/unsubscribe', ['cancel'], ['cancel']],
  ['do=revert', ['save'], ['save']],
  ['/logout', ['sign-out'], ['sign-out']],
  ['/api/payments', ['pay'], []],
  ['/checkout', ['pay'], []],
  ['/order/12', ['pay'], []],
  ['/posts', ['publish'], []],
  ['/settings/forwarding', ['grant'], []],
  ['do=edit', ['save'], []],
  ['_action=compose', ['send'], []],
  ['/login', ['sign-in'], []],
  ['/delivery/sender/payload/deleted', [], []],
])('%s names %j, and commands %j', (identifier, verbs, commands) => {
  expect([verbsInIdentifier(identifier), commandsInIdentifier(identifier)]).toEqual([verbs, commands]);
});

it('splits an identifier into words', () => {
  expect(identifierWords('payeeEmail[0]')).toEqual(['payee', 'email', '0']);
  expect(identifierWords('to_IBANNumber2')).toEqual(['to', 'iban', 'number', '2']);
});
