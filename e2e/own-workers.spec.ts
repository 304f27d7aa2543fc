// Service workers in the user's own tabs, where a page can be answered with no request for a guard to see.
import { button, visit } from './support/chrome.ts';
import { activeTab, browse, expect, test } from './support/own-tabs.ts';

const PAGE = `<title>App</title><textarea></textarea><a href=/stored>Away</a>
  <form method=post action=/pay><button>Pay</button></form>
  <script>
    navigator.serviceWorker.register('/worker.js');
    onbeforeunload = (event) => void (document.querySelector('textarea').value && event.preventDefault());
  </script>`;
const WORKER = `onactivate = () => clients.claim();
  onfetch = (event) => event.respondWith(event.request.url.endsWith('/stored')
    ? new Response('<title>From the worker</title>', { headers: { 'content-type': 'text/html' } })
    : fetch(event.request));`;

test('a site’s service worker runs in the user’s tabs, loses no text, resends no form and is in no task', async ({
  own,
  serve,
}) => {
  const site = await serve(
    {
      '/': PAGE,
      '/stored': '<title>From the server</title>',
      '/private': (response, { headers }) =>
        response
          .writeHead(headers.authorization ? 200 : 401, { 'www-authenticate': 'Basic', 'content-type': 'text/html' })
          .end('<title>Private</title>'),
      '/pay': '<title>Paid</title>',
      '/worker.js': (response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(WORKER),
    },
    { host: 'app.test' },
  );
  const page = await browse(own, site.url());
  await expect.poll(() => page.evaluate('navigator.serviceWorker.controller !== null')).toBe(true);
  const followLink = () => page.getByRole('link').click({ noWaitAfter: true });

  await page.getByRole('textbox').pressSequentially('Dear Dana');
  await followLink();
  await own.chrome.getByRole('dialog', { name: 'Leave this page?' }).getByRole('button', { name: 'Cancel' }).click();
  expect(await page.evaluate(`document.querySelector('textarea').value`)).toBe('Dear Dana');
  await page.evaluate(`document.querySelector('textarea').value = ''; document.querySelector('a').click()`);
  await expect(activeTab(own)).toHaveText('From the worker');

  await button(own, 'Back').click();
  await page.getByRole('button', { name: 'Pay' }).click();
  await expect(activeTab(own)).toHaveText('Paid');
  await button(own, 'Reload').click();
  await expect(own.chrome.getByRole('dialog', { name: 'Send the form again?' })).toBeVisible();
  await button(own, 'Cancel').click();
  expect(site.writes()).toHaveLength(1);

  await visit(own, site.url('/private'));
  await expect(own.chrome.getByRole('dialog', { name: /Sign in/ })).toBeVisible();

  await own.start({ text: `Look at ${site.url('/stored')}` });
  expect(site.requests.filter((request) => request.path === '/stored')).toHaveLength(1);
});
