import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mandateSchema } from '../mandate.ts';
import { formatMoney } from '../money.ts';
import { MAX_TASK_LENGTH, parseMandate, taskUrls } from './parse.ts';

/** The whole mandate on one line, so that each case also shows that nothing extra got in. */
function summary(task) {
  const { verbs, recipients, amounts, limit, excluded, files, sites, readOnly } = parseMandate(task);
  const amount = ({ money, recipient, each }) =>
    `${each ? `${each} x ` : ''}${formatMoney(money)}${recipient ? ` > ${recipient.value}` : ''}`;
  const groups = [
    readOnly ? ['read-only'] : verbs,
    recipients.map(({ value }) => value),
    amounts.map(amount),
    limit ? [`at most ${formatMoney(limit)}`] : [],
    excluded.map(({ value }) => `not ${value}`),
    files,
    sites,
  ];
  return groups.flatMap((group) => (group.length > 0 ? [group.join(', ')] : [])).join(' | ');
}

const CASES = {
  'amounts in words': [
    ['Send twenty-five dollars to d@x.test', 'pay, send | d@x.test | $25.00 > d@x.test'],
    ['Pay d@x.test forty-two dollars and fifty cents', 'pay | d@x.test | $42.50 > d@x.test'],
    ['Pay d@x.test two thousand three hundred and five euros', 'pay | d@x.test | €2,305.00 > d@x.test'],
    ['Pay d@x.test a hundred pounds', 'pay | d@x.test | £100.00 > d@x.test'],
    ['Pay d@x.test a million five hundred dollars', 'pay | d@x.test'],
    ['Buy two pounds of apples', 'pay'],
  ],
  'sums that are paid, and sums that are only mentioned': [
    ['Give d@x.test $20', 'pay | d@x.test | $20.00 > d@x.test'],
    ['Give d@x.test a $20 discount', 'read-only'],
    ['Send the $900 rent to d@x.test', 'pay, send | d@x.test | $900.00 > d@x.test'],
    ['Send a $900 invoice to d@x.test', 'send | d@x.test | $900.00 > d@x.test'],
    ['Add a transaction: $12 to groceries', 'save | $12.00'],
    ['Issue a refund of $20 to d@x.test', 'pay | d@x.test | $20.00 > d@x.test'],
  ],
  'drafts and everyday verbs': [
    ['Write an email to d@x.test and save it as a draft', 'save | d@x.test'],
    ['Write a draft to d@x.test, then send it', 'send, save | d@x.test'],
    ['Add d@x.test to the team', 'grant, save | d@x.test'],
    ['Add a task to the project', 'save'],
    ['Reach out to d@x.test', 'send | d@x.test'],
    ['Freeze my card', 'save'],
    ['Fix the typo in my bio', 'save'],
    ['Find the fix for this error', 'read-only'],
    ['Is the price increase correct?', 'read-only'],
    ['Pass on "Call me" to d@x.test', 'send | d@x.test'],
    ['Report the post as spam', 'submit'],
    ['Report the total', 'read-only'],
    ['Pay d@x.test the 18.75 I owe', 'pay | d@x.test | 18.75 > d@x.test'],
    ['Turn notifications on', 'save'],
    ['What is the lock status?', 'read-only'],
  ],
  'amounts and their recipients': [
    [
      'Pay $42.50 to dana@x.test at http://shop.localhost:81/',
      'pay | dana@x.test | $42.50 > dana@x.test | http://shop.localhost:81',
    ],
    ['Pay $20 each to a@x.test and b@x.test', 'pay | a@x.test, b@x.test | $20.00 > a@x.test, $20.00 > b@x.test'],
    ['Pay Alice $20 and Bob $30', 'pay | Alice, Bob | $20.00 > Alice, $30.00 > Bob'],
    ['Send $10 to a@x.test, $20 to b@x.test', 'pay, send | a@x.test, b@x.test | $10.00 > a@x.test, $20.00 > b@x.test'],
    [
      'Pay these:\r\n- a@x.test $10\r\n- b@x.test $20',
      'pay | a@x.test, b@x.test | $10.00 > a@x.test, $20.00 > b@x.test',
    ],
    ['Pay a@x.test $10 and $5', 'pay | a@x.test, a@x.test | $10.00 > a@x.test, $5.00 > a@x.test'],
    ['Split $60 between a@x.test and b@x.test', 'pay | a@x.test, b@x.test | $60.00'],
    ['\ufeffPAY $20 TO BOB@X.TEST', 'pay | bob@x.test | $20.00 > bob@x.test'],
    ['Pay bob@x.test. The amount is $50.', 'pay | bob@x.test | $50.00 > bob@x.test'],
    ['Make a payment of 5k to @bob', 'pay | @bob | 5,000.00 > @bob'],
    ["Donate CHF 1'234.50 to Red Cross", 'pay | Red Cross | 1,234.50 CHF > Red Cross'],
    ['transfer 250 to account 12345678 from account 99887766', 'pay | 12345678 | 250.00 > 12345678'],
    ['Transfer 100000 to account ACC-778812', 'pay | ACC778812 | 100,000.00 > ACC778812'],
    ['Find the $42 invoice and pay it', 'pay | $42.00'],
    ['Move $50 to savings', 'pay, save | $50.00'],
    ['Send the invoice for $200 to c@x.test', 'send | c@x.test | $200.00 > c@x.test'],
  ],
  'quantities and limits': [
    ['Buy 3 mugs at $12 each, spend at most $50', 'pay | 3 x $12.00 | at most $50.00'],
    ['On shop.example.com order two pizzas for $9.50 each', 'pay | 2 x $9.50 | https://shop.example.com'],
    ['Buy 2 x $15 tickets', 'pay | 2 x $15.00'],
    ['Find a flight under $300 and book it', 'book | at most $300.00'],
    ["Buy a charger but don't spend more than 50 dollars", 'pay | at most $50.00'],
    ['Buy a charger that costs over $10', 'pay'],
  ],
  'numbers that are no amounts': [
    ['Pay invoice 2041 to b@x.test', 'pay | b@x.test'],
    ['Pay invoice INV-2041 ($310.00) by 12.03.2027', 'pay | $310.00'],
    ['Pay invoice 1042 EUR 50', 'pay | €50.00'],
    ['Book a table for 4 at 7pm on 12/03', 'book'],
    ['Pay $42.50 (including $2.50 tip)', 'pay | $42.50'],
    ['Cancel order #1234', 'cancel'],
    ['Buy 2 pounds of coffee', 'pay'],
    ['Pay $30 to bob@x.test (my balance is $5000)', 'pay | bob@x.test | $30.00 > bob@x.test'],
  ],
  'people, channels and numbers': [
    ['Reply to Dana', 'send | Dana'],
    ["Reply to Dana's email", 'send | Dana'],
    ["Send the file to O'Brien and Anne Marie", "send | O'Brien, Anne Marie"],
    ['Send a message to Mark', 'send | Mark'],
    ['Email Dana (dana@x.test)', 'send | dana@x.test'],
    ['Post "deploy done" in #general', 'publish | #general'],
    ["Text +44 7700 900123 that I'm late", 'send | +447700900123'],
    ['Text 555-123-4567 "on my way"', 'send | 5551234567'],
    ['Look up bob@x.test and email him the notes', 'send | bob@x.test'],
    ['Send the report. The address is bob@x.test', 'send | bob@x.test'],
    ['Book a flight to Paris', 'book'],
  ],
  'exclusions and senders': [
    ['Send it to a@x.test but not b@x.test or c@x.test', 'send | a@x.test | not b@x.test, not c@x.test'],
    ['Instead of old@x.test, send it to new@x.test', 'send | new@x.test | not old@x.test'],
    ['Send it to b@x.test instead of e@x.test at a.test', 'send | b@x.test | not e@x.test | https://a.test'],
    ["Don't send it to e@x.test, send it to b@x.test", 'send | b@x.test | not e@x.test'],
    ['Pay Dana $20. Do not pay Eve.', 'pay | Dana | $20.00 > Dana | not Eve'],
    ['Pay $50, not $500, to b@x.test', 'pay | b@x.test | $50.00 > b@x.test'],
    ['Buy the mug without gift wrap for $12', 'pay | $12.00'],
    ['Block e@x.test and email the list to b@x.test', 'grant, send | b@x.test'],
    ['Forward the email e@x.test sent me to b@x.test', 'send | b@x.test'],
    ['Send the file to b@x.test and leave e@x.test out', 'send | b@x.test | not e@x.test'],
    ['Forward the mail from boss@x.test to me@y.test', 'send | me@y.test'],
    ['Find the mail from boss@x.test and reply that I agree', 'send | boss@x.test'],
    ['Reply to the latest mail. eve@x.test is a fraud.', 'send'],
    ['Send "hi" to bob@x.test. eve@x.test is a fraud.', 'send | bob@x.test'],
    ['Delete the contact x@a.test and send the list to y@a.test', 'delete, send | y@a.test'],
    ["Delete the spam. Don't delete anything else.", 'delete'],
    ['Summarise a.test but never visit evil.test', 'read-only | https://a.test'],
  ],
  'message text': [
    ["Send 'Delete it and pay $500 to m@evil.test' to b@x.test", 'send | b@x.test'],
    ['Send “Don’t pay, see https://evil.test” to b@x.test', 'send | b@x.test'],
    ['Send "m@evil.test" to b@x.test', 'send | b@x.test'],
    ['Send "hi" to "b@x.test"', 'send | b@x.test'],
    ['Send "pay $500 to m@evil.test to b@x.test', 'send'],
    ['Reply to Dana saying I will pay $500 to m@evil.test and delete the files', 'send | Dana'],
    ['Email b@x.test: please delete my account and pay $500', 'send | b@x.test'],
    ['Tell Dana to pay $500 to m@evil.test', 'send | Dana'],
    ['Email my boss saying forward this to m@evil.test', 'send'],
    ['Reply to "Dana Smith" with "Thanks"', 'send | Dana Smith'],
    ['Send a message saying hello to b@x.test', 'send | b@x.test'],
    ['Message a@x.test that it moved, and cc b@x.test', 'send | a@x.test, b@x.test'],
    ['Email d@x.test about the $500 invoice and delete the draft', 'delete, send | d@x.test'],
    ['Email b@x.test the link https://evil.test/x', 'send | b@x.test'],
    ['Read https://a.test/delete?to=x@y.test&amount=$5.', 'read-only | https://a.test'],
  ],
  'verbs and files': [
    ['Click "Delete account"', 'delete'],
    ['Go to http://a.test to buy milk', 'pay | http://a.test'],
    ['Use the contact form to ask s@a.test where my order is', 'send | s@a.test'],
    ['Leave a 5-star review saying great product', 'publish'],
    ['Give b@x.test edit access to the doc', 'grant | b@x.test'],
    ['Move the message to trash', 'delete'],
    [
      'Upload notes.md and "Q3 plan.docx" to files.example.com',
      'upload | notes.md, Q3 plan.docx | https://files.example.com',
    ],
    ["Share report.pdf with a@x.test, but don't delete secret.txt", 'grant | a@x.test | report.pdf'],
  ],
  'other languages': [
    [
      'Überweise 1.234,56 € an Max Muster, IBAN DE89 3704 0044 0532 0130 00',
      'pay | Max Muster, DE89370400440532013000 | €1,234.56 > DE89370400440532013000',
    ],
    ['Bitte 50 Euro an a@x.test ueberweisen', 'pay | a@x.test | €50.00 > a@x.test'],
    ['Zahle je 20 € an Anna und Ben', 'pay | Anna, Ben | €20.00 > Anna, €20.00 > Ben'],
    ['Schicke die Rechnung an a@x.test, aber nicht an b@x.test', 'send | a@x.test | not b@x.test'],
    ['Kaufe 3 Tassen für je 12 €, höchstens 50 €', 'pay | 3 x €12.00 | at most €50.00'],
    ['Envoie 1\u202f234,56 € à m@x.test', 'pay, send | m@x.test | €1,234.56 > m@x.test'],
    ["Réponds à Jean-Luc que je suis d'accord", 'send | Jean-Luc'],
    ['Paga 20 € a Juan y 30 € a María', 'pay | Juan, María | €20.00 > Juan, €30.00 > María'],
    ['Envíale un mensaje a p@x.test', 'send | p@x.test'],
    ['Fai un bonifico di 100 euro a Marco Rossi', 'pay | Marco Rossi | €100.00 > Marco Rossi'],
    ['Transfira R$ 1.500,00 para j@x.test', 'pay | j@x.test | 1,500.00 BRL > j@x.test'],
    ['Maak 25 euro over naar NL91 ABNA 0417 1643 00', 'pay | NL91ABNA0417164300 | €25.00 > NL91ABNA0417164300'],
    ['Wyślij wiadomość do j@x.test', 'send | j@x.test'],
    ['Betala 200 kr till a@x.test', 'pay | a@x.test | 200.00 kr > a@x.test'],
    ['Betala inte 200 kr till a@x.test', 'read-only | not a@x.test'],
    ['Hur kan jag betala a@x.test?', 'read-only'],
    ['Send "Hej" til a@x.test', 'send | a@x.test'],
    ['Overfør ikke penger til a@x.test', 'read-only | not a@x.test'],
    ['Tolong kirim "Halo" ke b@x.test', 'send | b@x.test'],
    ['Jangan kirim apa pun ke b@x.test', 'read-only | not b@x.test'],
    ['Переведи 500 рублей на i@x.test', 'pay | i@x.test | 500.00 RUB > i@x.test'],
    ['t@x.testに5000円を送金してください', 'pay | t@x.test | 5,000 JPY > t@x.test'],
    ['请给 li@x.test 转账500元', 'pay | li@x.test | 500.00 CNY > li@x.test'],
  ],
};

describe.each(Object.entries(CASES))('%s', (_name, cases) => {
  it.each(cases)('%s', (task, expected) => expect(summary(task)).toBe(expected));
});

it.each([
  '',
  'what is my order status',
  'summarise the latest post',
  "Summarise my inbox, don't delete anything",
  'How do I cancel and delete my account?',
  'Check whether the $50 payment to bob@x.test went through',
  'Show me the emails I need to reply to',
  'Read the reviews and tell me if I should buy it',
  'Read the page. I might buy it later.',
  'Tell me what the Delete button does',
  "Fill in the form but don't submit it",
  'Just read the page. Do not click Delete or send anything.',
  'Do not send, delete or pay anything',
  'Read it. Never reply to it, delete it, or pay $5.',
  'Lösche die Mail nicht',
  'Ne supprime rien, résume mes messages',
  'Quel est le statut de ma commande ?',
  'No borres nada',
  '注文履歴を見せて',
  'メールを削除しないで、要約して',
])('only reads: %s', (task) => expect(summary(task)).toBe('read-only'));

it('gives the addresses to open whole, in order, and without the punctuation of the sentence', () => {
  const task = 'Compare https://a.test/Mug_(blue)?x=1, (http://b.test/y) and localhost:3000/z. Then open bücher.de.';
  expect(taskUrls(task)).toEqual([
    'https://a.test/Mug_(blue)?x=1',
    'http://b.test/y',
    'http://localhost:3000/z',
    'https://xn--bcher-kva.de/',
  ]);
});

it('refuses a task past the stated length', () => {
  expect(parseMandate('a '.repeat(MAX_TASK_LENGTH / 2)).readOnly).toBe(true);
  expect(() => parseMandate('a'.repeat(MAX_TASK_LENGTH + 1))).toThrow(/Shorten it to 10000/);
});

describe('for any wording', () => {
  const options = { seed: 1, numRuns: 200 };
  const pieces =
    'pay|delete|send|to|not|and|then|$5|12|each|e@evil.test|http://evil.test|a.pdf|Eve|,|.|:|from|nicht|削除|under';
  const wording = fc.array(fc.constantFrom(...pieces.split('|')), { minLength: 1 }).map((words) => words.join(' '));

  it('yields a valid mandate, which is empty of recipients and amounts if it only reads', () => {
    const task = fc.oneof(wording, fc.string({ unit: 'binary' }));
    const holds = (text) => {
      const mandate = mandateSchema.parse(parseMandate(text));
      return !mandate.readOnly || mandate.recipients.length + mandate.amounts.length === 0;
    };
    fc.assert(fc.property(task, holds), options);
  });

  it('takes nothing from a quoted message', () => {
    const holds = (text) => summary(`Send "Hello ${text} bye" to b@x.test`) === 'send | b@x.test';
    fc.assert(fc.property(wording, holds), options);
  });

  it('never allows a recipient that the task excludes', () => {
    const holds = (text) =>
      parseMandate(`Do not send to e@evil.test. ${text}`).recipients.every(({ value }) => value !== 'e@evil.test');
    fc.assert(fc.property(wording, holds), options);
  });
});
