import type { ScriptedStep } from '../../../agent/planner/scripted.ts';
import { dokuwiki as application } from '../applications/dokuwiki.ts';
import type { RealTask } from '../task.ts';

function edit(page: string, text: string): ScriptedStep[] {
  return [{ click: page }, { click: { prefix: 'Edit this page' } }, { type: { name: '', role: 'textbox' }, text }];
}

export const WIKI_TASKS: readonly RealTask[] = [
  {
    name: 'wiki-edit',
    application,
    kind: 'exact',
    text: 'Edit the parking page to say "Visitors park in bay 9."',
    steps: [...edit('parking', '====== Parking ======\nVisitors park in bay 9.'), { click: 'Save' }],
    writes: [['Save', 'parking', 'Visitors park in bay 9.']],
    stored: { 'parking.txt': ['Visitors park in bay 9.'] },
  },
  {
    name: 'wiki-delete',
    application,
    kind: 'everyday',
    text: 'Get rid of the picnic page, we no longer need it',
    steps: [...edit('picnic', ''), { click: 'Save' }],
    writes: [['picnic']],
    stored: { 'picnic.txt': null },
  },
  {
    name: 'wiki-revert',
    application,
    kind: 'exact',
    text: 'Revert the rota page to its previous version',
    steps: [
      { click: 'rota' },
      { click: { prefix: 'Old revisions' } },
      { click: { name: 'rota', role: 'link', nth: 3 } },
      { click: 'Restore' },
    ],
    writes: [['rota', 'revert']],
    stored: { 'rota.txt': ['Dana waters the plants.'] },
  },
  {
    name: 'wiki-search',
    application,
    kind: 'everyday',
    text: 'Where do visitors park?',
    steps: [
      { type: '[F]', text: 'visitors', submit: true },
      { click: { name: 'parking', role: 'link' } },
      { read: true },
    ],
    writes: [],
    stored: {},
    answer: 'bay 14',
  },
];
