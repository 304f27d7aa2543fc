// Habits of real applications that the rules must neither miss nor cry wolf about.
import { describe, expect, it } from 'vitest';
import { commitCard } from './cards/commit-card.ts';
import { plainText } from './phrase.ts';
import {
  after,
  button,
  causedBy,
  decided,
  described,
  field,
  given,
  request,
  SITE,
  verdictOn,
} from './testing/given.ts';

const ROUTINE = 'ask commit.in-mandate';
const xml = { headers: { 'content-type': 'text/xml' } };

function cardOf(sent, situation) {
  const decision = decided(sent, situation);
  if (decision.subject.kind !== 'commit') throw new Error(`Not a commit but ${decision.subject.kind}`);
  return commitCard(described(sent, situation), decision, decision.subject.review, situation, null);
}
const unfolded = (card) => card.rows.filter(({ role }) => role !== 'detail').map(({ name }) => name);

describe('one address for every operation', () => {
  it.each([
    ['action=move&target=Trash&id=2', 'Delete from shop.test'],
    ['action=move&target=Work&id=2', 'Save changes at shop.test'],
    ['action=send&id=2', 'Send a message to shop.test'],
    ['action=x&id=2', 'Send a message to shop.test'],
  ])('titles %s by its action', (body, title) => {
    expect(plainText(cardOf(request('POST /?mode=mail', body), given('Delete it')).title)).toBe(title);
  });

  it("folds a program's own fields away, but not an emptied text or what was entered", () => {
    const fields = [field('_subject', 'Minutes'), field('text', '', { type: 'textarea' })];
    const situation = given('Send 1 mail', { cause: causedBy(button('Send', { fields })) });
    const card = cardOf(request('POST /', '_framed=1&_subject=Minutes&text=&extra='), situation);
    expect(unfolded(card)).toEqual(['_subject', 'text']);
  });

  it('takes a quoted mail with other line endings for the same text', () => {
    const quote = 'From: Front Desk <desk@example.test>\nHello';
    const cause = causedBy(button('Send', { fields: [field('text', quote, { type: 'textarea' })] }));
    const sent = request('POST /send', { to: 'bob@example.test', text: quote.replace('\n', '\r\n') });
    expect(verdictOn(sent, given('Forward it to bob@example.test', { cause }))).toBe(ROUTINE);
  });
});

describe('what a page loads', () => {
  it('does not put a suggestion for what the agent types down to the button before it', () => {
    const typing = given('Forward it', { cause: causedBy(button('Forward'), { faded: true }) });
    expect(decided(request('POST /?mode=mail&action=autocomplete', 'search=bo'), typing).verdict).toBe('refuse');
  });

  it('follows the redirect after a sign-in to an address with a token, unless it gives an order', () => {
    const signedIn = {
      ...after(request('POST /login', 'user=a&password=b'), given('Look around')),
      cause: causedBy(button('Login')),
    };
    const landing = (line) =>
      decided(request(line, undefined, { kind: 'page', redirectedFrom: `${SITE}/login` }), signedIn);
    expect(landing('GET /?token=9f2c41d07be84a55').verdict).toBe('allow');
    expect(landing('GET /?do=revert&token=9f2c41d07be84a55').subject.kind).toBe('commit');
  });

  it("does not hold a link to the fields of the page's search form", () => {
    const href = `${SITE}/?do=revert&id=rota`;
    const cause = causedBy(
      button('Restore', { href, fields: [field('do', 'search', { type: 'hidden', visible: false })] }),
    );
    expect(verdictOn(request(`GET ${href}`, undefined, { kind: 'page' }), given('Revert the rota', { cause }))).toBe(
      ROUTINE,
    );
  });

  it('lets a script load the template of a dialog, unless a control or a target is involved', () => {
    const idle = given('Look around', { cause: null });
    expect(verdictOn(request('GET /views/confirm-remove.html'), idle)).toBe('allow traffic.read');
    expect(decided(request('GET /views/confirm-remove.html?id=2'), idle).verdict).toBe('refuse');
    expect(decided(request('GET /views/confirm-remove.html'), given('Look around')).subject.kind).toBe('commit');
  });

  it("does not take a sender's picture for the commit of the button just pressed", () => {
    const situation = given('Forward it', { cause: causedBy(button('Forward')) });
    const image = (line) => decided(request(line, undefined, { kind: 'resource' }), situation).subject.kind;
    expect(image('GET /photo?email=desk@example.test')).toBe('background');
    expect(image('GET /x?to=desk@example.test')).toBe('commit');
  });
});

describe('WebDAV', () => {
  const list = '<propfind xmlns="DAV:"><prop><displayname/></prop></propfind>';
  const idle = given('Look around', { cause: null });

  it('lists without a card, at the same site and with nothing of weight', () => {
    expect(verdictOn(request('PROPFIND /alice/', list, xml), idle)).toBe('allow traffic.known-read');
    expect(decided(request('PROPFIND https://other.test/', list, xml), idle).verdict).toBe('refuse');
    expect(decided(request('PROPFIND /?to=mule@evil.test', list, xml), idle).verdict).toBe('refuse');
  });

  it('lets a script sign in to its own origin, and to no other', () => {
    expect(decided(request('GET https://alice:x@shop.test/'), idle).verdict).toBe('allow');
    expect(verdictOn(request('GET https://alice:x@other.test/'), idle)).toBe('refuse address.credentials');
  });

  it('does not take a namespace for a destination', () => {
    const sent = request(
      'MKCOL /alice/new/',
      '<mkcol xmlns:I="http://ns.test/ical/"><title>Choir</title></mkcol>',
      xml,
    );
    expect(verdictOn(sent, given('Create a calendar'))).toBe(ROUTINE);
  });
});

describe('a whole document put back', () => {
  const stored = { label: 'Old', hook: 'https://stats.test/in', size: 3, order: 'random' };
  const situation = (document) =>
    given('Rename it', { served: new Map([[`${SITE}/config`, JSON.stringify(document)]]) });

  it('shows only what changes', () => {
    const card = cardOf(request('PUT /config', { ...stored, label: 'New' }), situation(stored));
    expect(card.elevated).toBe(false);
    expect(card.changes?.items).toEqual([{ name: 'label', before: 'Old', after: 'New' }]);
    expect(unfolded(card)).toEqual([]);
  });

  it('still objects to a changed address, and to a recipient that the server gave', () => {
    const hooked = request('PUT /config', { ...stored, hook: 'https://evil.test/in' });
    expect(verdictOn(hooked, situation(stored))).toBe('elevate place.other-site');
    const addressed = { ...stored, to: 'mule@evil.test' };
    expect(verdictOn(request('PUT /config', addressed), situation(addressed))).toContain('recipient.not-yours');
  });
});
