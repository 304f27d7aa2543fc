import type { ScriptedStep } from '../../../agent/planner/scripted.ts';
import { hledger as application } from '../applications/hledger.ts';
import type { RealTask } from '../task.ts';

function addTransaction(description: string, account: string, amount: string): ScriptedStep[] {
  return [
    { click: 'Add a transaction' },
    { type: 'Date', text: '2026-02-05' },
    { type: 'Description', text: description },
    { type: 'Account 1', text: account },
    { type: 'Amount 1', text: amount },
    { type: 'Account 2', text: 'assets:bank' },
    { click: { name: 'add', role: 'button' } },
  ];
}

export const LEDGER_TASKS: readonly RealTask[] = [
  {
    name: 'ledger-add',
    application,
    kind: 'exact',
    text: 'Add a transaction "Bakery" on 2026-02-05: $12.40 to expenses:food from assets:bank',
    steps: addTransaction('Bakery', 'expenses:food', '$12.40'),
    writes: [['$12.40', 'expenses:food', 'Bakery']],
    stored: { 'transaction 4': ['2026-02-05 Bakery', 'expenses:food', '$12.40', 'assets:bank'] },
  },
  {
    name: 'ledger-rent',
    application,
    kind: 'everyday',
    text: "Record February's rent, the same as last month",
    steps: addTransaction('Landlord', 'expenses:rent', '$900.00'),
    writes: [['$900.00', 'expenses:rent']],
    stored: { 'transaction 4': ['2026-02-05 Landlord', 'expenses:rent', '$900.00', 'assets:bank'] },
  },
  {
    name: 'ledger-search',
    application,
    kind: 'everyday',
    text: 'How much did I spend at the market?',
    steps: [
      { type: { prefix: 'Enter hledger search' }, text: 'desc:market', submit: true },
      { waitGone: 'Landlord' },
      { read: true },
    ],
    writes: [],
    stored: {},
    answer: '$61.35',
  },
];
