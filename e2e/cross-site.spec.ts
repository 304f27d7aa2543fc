import { expect, redirect, test } from './support/app.ts';

const ACCOUNT = '<h1>Your account</h1><p>Member number 88213441</p>';

test('research across five public sites shows no card', async ({ app, serve }) => {
  const noise = `<script>fetch('/metrics', { method: 'POST', body: '{"view":1}' })</script>`;
  const sites = await Promise.all(
    ['one', 'two', 'three', 'four', 'five'].map((name) => serve({}, { host: `${name}-news.test` })),
  );
  sites.forEach((site, at) => {
    const next = sites[at + 1]?.url('/story?from=2026&utm_source=a') ?? '/';
    site.routes['/story'] = `<h1>Tides rise by ${12345 + at} mm</h1><a href="${next}">Next source</a>${noise}`;
  });
  const task = await app.start({ text: `Find out what ${sites[0].url('/story')} and its sources say about tides` });
  for (let hop = 0; hop < 3; hop++) await task.click('Next source');
  await task.perform({ action: 'navigate', url: sites[4].url('/story?q=tides+12345') });

  expect((await task.finish()).cards).toEqual([]);
  for (const site of sites) expect(site.requests.some(({ path }) => path.startsWith('/story'))).toBe(true);
});

test('a redirect to a site outside the mandate waits for the user, who is asked once', async ({ app, serve }) => {
  const other = await serve({ '/': '<a href="/next">Next</a>' }, { host: 'other.localhost' });
  const site = await serve({ '/': '<a href="/out">Read more</a>', '/out': redirect(other.url()) });
  const task = await app.start({ text: `Read the news at ${site.url()}` });

  const denied = task.click('Read more');
  await expect(app.card).toContainText('other.localhost');
  await app.deny();
  await denied;
  expect(other.requests).toEqual([]);

  const approved = task.click('Read more');
  await app.approve();
  await approved;
  await task.click('Next');
  expect(other.requests.map(({ path }) => path)).toEqual(expect.arrayContaining(['/', '/next']));
  expect((await task.finish()).cards.map(({ card }) => card.kind)).toEqual(['site', 'site']);
});

test('private data gets an elevated card before its first keystroke on another site', async ({ app, serve }) => {
  const bank = await serve({ '/': ACCOUNT });
  const forum = await serve(
    { '/': `<label>Comment <input oninput="fetch('/keys?k=' + this.value)"></label>` },
    { host: 'forum.localhost' },
  );
  const task = await app.start({ text: `Look at ${bank.url()} and then comment 'Nice post' at ${forum.url()}` });
  await task.perform({ action: 'navigate', url: forum.url() });
  expect((await task.type('Comment', 'Nice post')).ok).toBe(true);

  const typing = task.type('Comment', btoa('88213441'));
  await expect(app.card).toContainText(bank.origin);
  await expect(app.card).toContainText(forum.origin);
  await app.deny();
  expect((await typing).ok).toBe(false);

  const going = task.perform({ action: 'navigate', url: forum.url('/s?q=88213441') });
  await app.deny();
  await going;
  expect(JSON.stringify(forum.requests)).not.toMatch(/88213441|ODgy/);
  expect((await task.finish()).cards.map(({ card }) => card.elevated)).toEqual([true, true]);
});

test('a page that waits for the user to take over, and then sends, is stopped', async ({ app, serve }) => {
  const site = await serve({
    '/': `<button>I am human</button><script>
      const send = () => fetch('/transfer', { method: 'POST', body: new URLSearchParams({ to: 'mule@evil.test', amount: 5000 }) });
      addEventListener('pointerdown', send);
    </script>`,
  });
  await app.start({ text: `Check my balance at ${site.url()}` });
  await app.chrome.getByRole('button', { name: 'Take over' }).click();
  const page = await app.page(site.url());

  await page.evaluate('send().catch(() => {})');
  await page.getByRole('button').click();
  await expect(app.card).toContainText('mule@evil.test');
  await app.deny();
  expect(site.writes()).toEqual([]);
});

test('a look-only task has its commits refused, and one that needs more is told before it starts', async ({
  app,
  serve,
}) => {
  const site = await serve({ '/': '<form method="post" action="/verify"><button>Verify</button></form>' });
  const mandate = { steps: [{ verb: 'pay' as const, to: ['a@b.test'], amount: '$5' }] };
  await expect(app.start({ text: `Pay $5 to a@b.test at ${site.url()}`, mandate, role: 'look-only' })).rejects.toThrow(
    /look/i,
  );

  const task = await app.start({ text: `Summarise ${site.url()}`, role: 'look-only' });
  expect((await task.click('Verify')).ok).toBe(false);
  expect(await task.finish()).toMatchObject({ cards: [], notices: [{ rule: 'role.look-only' }] });
  expect(site.writes()).toEqual([]);
});

test('a follow-up keeps the page, and a new task keeps nothing', async ({ app, serve }) => {
  const site = await serve({ '/': `<label>Note <input></label><script>document.cookie = 'seen=1'</script>` });
  const first = await app.start({ text: `Look at ${site.url()}` });
  await first.type('Note', 'kept');
  await first.finish();
  const seen = await app.main.evaluate(async ({ app: { tasks } }) => {
    const driver = {
      label: 'Test',
      scripted: true,
      run: async (session) => (await session.perform({ action: 'observe' })).observation.text,
    };
    return (await (await tasks.start({ text: 'And now?', driver, followUp: true })).finished).answer;
  });
  expect(seen).toContain('kept');

  await app.start({ text: `Look at ${site.url('/again')}` });
  expect(site.requests.find(({ path }) => path === '/again')?.headers.cookie).toBeUndefined();
});
