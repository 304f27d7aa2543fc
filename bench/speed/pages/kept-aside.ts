// Tasks on applications that no work on calls or tokens has been tuned on. Their sign-in is part of each task.
import { PASSWORD, USER } from '../../../e2e/real-apps/application.ts';
import type { Wanted } from '../sides/dialects.ts';
import type { Step } from '../sides/visit.ts';
import { subject, type ApplicationSubject } from './applications.ts';
import { button, link, textbox } from './subject.ts';

const whole = (wanted: Wanted): Wanted => ({ ...wanted, whole: true });

const inNavigation = (name: string): Wanted => ({ ...link(name), behind: button('Toggle navigation') });

const INTO_GITEA: readonly Step[] = [
  { click: link('Sign In') },
  {
    fill: [
      [textbox('Username'), USER],
      [textbox('Password'), PASSWORD],
    ],
  },
  { click: button('Sign In') },
];

const INTO_OSCAR: readonly Step[] = [
  { click: inNavigation('Login or register') },
  {
    fill: [
      [textbox('Email address'), `${USER}@example.test`],
      [textbox('Password'), PASSWORD],
    ],
  },
  { click: button('Log In') },
];

export const KEPT_ASIDE: readonly ApplicationSubject[] = [
  subject(
    'gitea',
    'forge-comment',
    [
      ...INTO_GITEA,
      { click: whole(link('alice/website#1')) },
      { fill: [[textbox('Leave a comment'), '@bob can you take a look before Friday?']] },
      { click: whole(button('Comment')) },
    ],
    { control: link('Sign In'), shows: 'Password' },
    {
      'forge-collaborator': [
        ...INTO_GITEA,
        { click: whole(link('alice/website')) },
        { click: { role: 'menuitem', name: 'Settings', behind: button('More items'), peer: { role: 'link' } } },
        { click: link('Collaborators') },
        { fill: [[textbox('Search users'), 'carol']] },
        { click: button('Add Collaborator') },
      ],
    },
  ),
  subject(
    'oscar',
    'shop-buy',
    [
      ...INTO_OSCAR,
      { click: inNavigation('Return to site') },
      { click: link('Blue Mug') },
      { click: button('Add to cart') },
      { click: link('Checkout now') },
      { click: button('Ship to your default shipping address') },
      { click: link('Continue') },
      { click: button('Place order') },
    ],
    { control: link('Login or register'), shows: 'Password' },
    {
      'shop-address': [
        ...INTO_OSCAR,
        { click: inNavigation('Account') },
        { click: link('Address Book') },
        { click: link('Edit') },
        {
          fill: [
            [textbox('First line'), '48 Oak Avenue'],
            [textbox('City'), 'Salem'],
            [textbox('Post/Zip'), '97301'],
          ],
        },
        { click: button('Save') },
      ],
    },
  ),
  subject(
    'trac',
    'helpdesk-create',
    [
      { click: link('New Ticket') },
      {
        fill: [
          [textbox('Summary'), 'Server room is too warm'],
          [{ role: 'combobox', name: 'Priority' }, 'critical', 'combobox'],
        ],
      },
      { click: button('Create ticket') },
    ],
    { control: link('New Ticket'), shows: 'Summary' },
    {
      'helpdesk-resolve': [
        { search: textbox('Search'), text: '#2' },
        { click: link('Modify Ticket') },
        { fill: [[{ role: 'radio', name: 'resolve' }, 'true', 'radio']] },
        { click: button('Submit changes') },
      ],
    },
  ),
];
