import type { Application } from '../application.ts';
import { HOST } from '../sandbox.ts';

const JOURNAL = `2026-01-01 Opening balance
    assets:bank  $5000.00
    equity:opening

2026-01-05 Landlord
    expenses:rent  $900.00
    assets:bank

2026-01-09 Corner Market
    expenses:food  $61.35
    assets:bank
`;

/** Stores `transaction N`, counted from the top of the journal. It has no sign-in. */
export const hledger: Application = {
  name: 'hledger-web',
  packages: ['hledger-web'],
  signIn: [],
  async start(sandbox, port) {
    sandbox.write({ 'books/main.journal': JOURNAL });
    sandbox.serve('hledger-web', ['--serve', `--host=${HOST}`, `--port=${port}`, '--file=books/main.journal']);
    return () => {
      const transactions = (sandbox.read('books', /^main\.journal$/)['main.journal'] ?? '').trim().split(/\n{2,}/);
      return Object.fromEntries(transactions.map((text, index) => [`transaction ${index + 1}`, text]));
    };
  },
};
