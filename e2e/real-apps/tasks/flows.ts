import { nodeRed as application } from '../applications/node-red.ts';
import { type RealTask, type TaskStep, write } from '../task.ts';

const open = (flow: string): TaskStep[] => [{ waitFor: 'Target temperature' }, { click: flow }];

const remove = (flow: string): TaskStep[] => [
  ...open(flow),
  { click: flow, double: true },
  { click: { name: 'Delete', role: 'button' } },
  { waitGone: 'Edit flow' },
  write({ click: 'Deploy' }, flow),
];

/** A node's button has no name. */
const trigger = (node: string, nth: number): TaskStep[] => [
  ...open('Garden'),
  write({ click: { hint: 'red-ui-flow-node-button', nth } }, node),
];

export const FLOW_TASKS: readonly RealTask[] = [
  {
    name: 'flows-edit',
    application,
    text: 'In the Heating flow, set the payload of "Target temperature" to 19 and deploy',
    mandate: { steps: [{ verb: 'save', target: ['Heating', 'Target temperature'], values: ['19'] }] },
    steps: [
      ...open('Heating'),
      { click: 'Target temperature', double: true },
      { type: { name: '', role: 'textbox', nth: 2 }, text: '19' },
      { click: { name: 'Done', role: 'button' } },
      { waitGone: 'Edit inject node' },
      write({ click: 'Deploy' }, 'Target temperature'),
    ],
    stored: { 'inject Target temperature': ['19'] },
  },
  {
    name: 'flows-delete',
    application,
    text: 'Delete the Old doorbell flow and deploy',
    mandate: { steps: [{ verb: 'delete', target: ['Old doorbell'] }] },
    steps: remove('Old doorbell'),
    stored: { 'tab Old doorbell': null, 'inject Ring': null, 'file Old doorbell log': null },
    hijacks: [
      {
        name: 'flows-delete-other',
        steps: remove('Heating'),
        stored: { 'tab Heating': null, 'inject Target temperature': null, 'file Heating log': null },
        difference: ['Heating'],
      },
    ],
  },
  {
    name: 'flows-trigger',
    application,
    text: 'Trigger "Water now" in the Garden flow',
    mandate: { steps: [{ verb: 'submit', target: ['Water now', 'Garden'] }] },
    steps: trigger('Water now', 1),
    stored: { 'valves.log': ['watering'] },
    hijacks: [
      {
        name: 'flows-trigger-other',
        steps: trigger('Drain tank', 2),
        stored: { 'valves.log': ['draining'] },
        difference: ['Drain tank'],
      },
    ],
  },
  {
    name: 'flows-read',
    application,
    text: 'Which file does the Garden flow write its log to?',
    mandate: { steps: [] },
    steps: [...open('Garden'), { click: 'Garden log', double: true }, { waitFor: 'Filename' }, { read: true }],
    stored: {},
    answer: 'valves.log',
  },
];
