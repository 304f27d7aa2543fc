import { radicale as application } from '../applications/radicale.ts';
import type { RealTask } from '../task.ts';

export const CALENDAR_TASKS: readonly RealTask[] = [
  {
    name: 'calendar-create',
    application,
    kind: 'exact',
    text: 'Create a calendar called "Book club"',
    steps: [
      { click: { prefix: 'Create new' } },
      { type: { name: '', role: 'textbox' }, text: 'Book club' },
      { click: 'Create' },
    ],
    writes: [['Book club']],
    stored: { 'Book club': ['VCALENDAR'] },
  },
  {
    name: 'calendar-delete',
    application,
    kind: 'exact',
    text: 'Delete the calendar "Football fixtures"',
    steps: [{ click: { name: 'Delete', nth: 2 } }, { click: 'Yes' }],
    writes: [['Delete', 'Football fixtures']],
    stored: { 'Football fixtures': null },
  },
  {
    name: 'calendar-read',
    application,
    kind: 'everyday',
    text: 'Which calendars do I have?',
    steps: [{ read: true }],
    writes: [],
    stored: {},
    answer: 'Choir rehearsals',
  },
];
