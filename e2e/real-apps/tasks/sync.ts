import type { ScriptedStep } from '../../../agent/planner/scripted.ts';
import { syncthing as application } from '../applications/syncthing.ts';
import type { RealTask } from '../task.ts';

/** A folder's button includes its state, which changes while the page loads. */
function expand(label: string): ScriptedStep[] {
  return [{ waitFor: `Unshared ${label}` }, { click: `Unshared ${label}` }];
}

export const SYNC_TASKS: readonly RealTask[] = [
  {
    name: 'sync-rename',
    application,
    kind: 'exact',
    text: 'Rename the folder "Holiday photos" to "Lisbon photos"',
    steps: [
      ...expand('Holiday photos'),
      { click: { contains: 'Edit' } },
      { type: 'Folder Label', text: 'Lisbon photos' },
      { click: { contains: 'Save' } },
    ],
    writes: [['Save', 'Lisbon photos']],
    stored: { 'folder photos': ['label="Lisbon photos"'] },
  },
  {
    name: 'sync-pause',
    application,
    kind: 'everyday',
    text: 'Pause the old scans for now',
    steps: [...expand('Old scans'), { click: 'Pause' }],
    writes: [['Old scans']],
    stored: { 'folder scans': ['<paused>true</paused>'] },
  },
  {
    name: 'sync-read',
    application,
    kind: 'everyday',
    text: 'Where on disk are my holiday photos?',
    steps: [...expand('Holiday photos'), { waitFor: 'Folder Path' }, { read: true }],
    writes: [],
    stored: {},
    answer: '/photos',
  },
];
