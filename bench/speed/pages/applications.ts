import { type Application, PASSWORD, startApplication, USER } from '../../../e2e/real-apps/application.ts';
import { storageMisses } from '../../../e2e/real-apps/judge.ts';
import { HELD_OUT_TASKS, TASKS } from '../../../e2e/real-apps/tasks/all.ts';
import type { Wanted } from '../sides/dialects.ts';
import type { Step } from '../sides/visit.ts';
import { button, link, textbox, type Subject } from './subject.ts';

export interface ApplicationSubject extends Subject {
  readonly application: Application;
}

/** Takes the application, the task's words and what it must store from the real-application suite. */
export function subject(
  name: string,
  taskName: string,
  steps: readonly Step[],
  actions: Pick<Subject, 'signIn' | 'field' | 'approach' | 'control' | 'shows'>,
  others: Readonly<Record<string, readonly Step[]>> = {},
): ApplicationSubject {
  const task = [...TASKS, ...HELD_OUT_TASKS].find((known) => known.name === taskName);
  if (!task) throw new Error(`The real-application suite has no task ${taskName}.`);
  const { application, text, mandate, stored } = task;
  return {
    ...actions,
    name,
    application,
    large: false,
    task: { text, mandate, steps },
    others: Object.entries(others).map(([other, itsSteps]) => subject(`${name}: ${other}`, other, itsSteps, actions)),
    async start() {
      const running = await startApplication(application);
      const before = running.storage();
      return { ...running, misses: () => storageMisses(stored, before, running.storage()) };
    },
  };
}

function signIn(submit: string): Step[] {
  return [
    {
      fill: [
        [textbox('Username'), USER],
        [textbox('Password'), PASSWORD],
      ],
    },
    { click: button(submit) },
  ];
}

const folder = (name: string): Wanted => ({ ...button(name), peer: { role: 'heading' } });

export const APPLICATIONS: readonly ApplicationSubject[] = [
  subject(
    'roundcube',
    'mail-send',
    [
      { click: { ...button('Create a new message'), peer: { name: 'Compose' } } },
      {
        fill: [
          [{ role: 'combobox', name: '' }, 'bob@example.test'],
          [textbox('Subject'), 'Minutes'],
          [textbox('Message Body'), 'The minutes are ready.'],
        ],
      },
      { click: button('Send') },
    ],
    {
      signIn: signIn('Login'),
      field: textbox('Search terms'),
      control: { role: 'menuitem', name: 'More', peer: { role: 'button' } },
      shows: 'Print',
    },
  ),
  subject(
    'dokuwiki',
    'wiki-edit',
    [
      { click: link('parking') },
      { click: link('Edit this page') },
      { fill: [[textbox(''), '====== Parking ======\nVisitors park in bay 9.']] },
      { click: button('Save') },
    ],
    {
      signIn: [{ click: link('Log In') }, ...signIn('Log In')],
      field: textbox('F'),
      approach: [{ click: link('Edit this page') }],
      control: button('Select Headline'),
      shows: 'Level 1 Headline',
    },
    {
      'wiki-delete': [
        { click: link('picnic') },
        { click: link('Edit this page') },
        { fill: [[textbox(''), '']] },
        { click: button('Save') },
      ],
      'wiki-search': [
        { search: textbox('F'), text: 'visitors' },
        { sees: 'bay 14', near: 'bay' },
      ],
    },
  ),
  subject(
    'hledger',
    'ledger-add',
    [
      { click: button('Add a transaction') },
      {
        fill: [
          [textbox('Date'), '2026-02-05'],
          [textbox('Description'), 'Bakery'],
          [textbox('Account 1'), 'expenses:food'],
          [textbox('Amount 1'), '$12.40'],
          [textbox('Account 2'), 'assets:bank'],
        ],
      },
      { click: button('add') },
    ],
    { field: textbox('search patterns'), control: button('Add a transaction'), shows: 'Account 1' },
  ),
  subject(
    'syncthing',
    'sync-pause',
    [{ click: folder('Old scans') }, { click: { ...button('Pause'), whole: true, peer: { whole: false } } }],
    {
      control: folder('Holiday photos'),
      shows: 'Folder Path',
    },
    {
      'sync-rename': [
        { click: folder('Holiday photos') },
        { click: button('Edit') },
        { fill: [[textbox('Folder Label'), 'Lisbon photos']] },
        { click: button('Save') },
      ],
    },
  ),
  subject(
    'radicale',
    'calendar-create',
    [
      ...signIn('Next'),
      { click: link('Create new') },
      { fill: [[textbox(''), 'Book club']] },
      { click: button('Create') },
    ],
    // Its sign-in lasts only until the next load.
    {
      field: textbox('Username'),
      approach: signIn('Next'),
      control: link('Create new'),
      shows: 'Create new collection',
    },
  ),
];
