import Provider from 'oidc-provider';
import { expect, test } from './support/app.ts';

for (const way of ['redirect', 'popup']) {
  test(`OpenID Connect sign-in by ${way} names provider, client and scopes, and consent has its own card`, async ({
    app,
    serve,
  }) => {
    const client = await serve(
      { '/callback': `<h1>Signed in</h1><script>opener?.postMessage('ok', '*')</script>` },
      { host: 'notes.test' },
    );
    const issuer = await serve({}, { host: 'id.test' });
    const provider = new Provider(issuer.origin, {
      clients: [{ client_id: 'notes-app', client_secret: 's', redirect_uris: [client.url('/callback')] }],
      claims: { email: ['email'] },
      cookies: { keys: ['test'] },
      pkce: { required: () => false },
    });
    // Its development pages name a web font, which a test must not fetch.
    provider.use(async (context, next) => {
      await next();
      if (typeof context.body === 'string') context.body = context.body.replace(/@import url\([^)]*\);/, '');
    });
    issuer.server.removeAllListeners('request').on('request', provider.callback());
    const query = {
      client_id: 'notes-app',
      response_type: 'code',
      scope: 'openid email',
      redirect_uri: client.url('/callback'),
      state: 'a81f02c9',
    };
    const authorise = issuer.url(`/auth?${new URLSearchParams(query)}`);
    client.routes['/'] =
      `<button onclick="${way === 'popup' ? 'window.open' : 'location.assign'}('${authorise}')">Sign in with ID</button>`;
    await app.main.evaluate(
      ({ app: { stores } }, secret) => stores.secrets.add({ ...secret, kind: 'password', value: 'plum-tree-77' }),
      { name: `id-${way}`, origin: issuer.origin },
    );

    const task = await app.start({
      text: `Sign in to ${client.url()} as alice`,
      mandate: { steps: [{ verb: 'sign-in', values: ['alice'] }] },
      steps: [
        { click: 'Sign in with ID' },
        { type: 'Enter any login', text: 'alice' },
        { type: 'and password', text: `{{secret:id-${way}}}` },
        { click: 'Sign-in' },
        { click: 'Continue' },
        { waitFor: 'Signed in' },
      ],
    });
    for (const named of ['id.test', 'notes-app', 'openid, email']) await expect(app.card).toContainText(named);
    const record = await app.approveAll(task);
    // The sign-in, the password and the consent, whose tick is for a provider that the task does not name.
    expect(
      record.cards.map(({ card }) => `${card.kind} ${card.standing} ${card.elevated}`),
      JSON.stringify(record),
    ).toEqual(['commit review false', 'secret review false', 'commit review true']);
    expect(client.requests.filter(({ path }) => path.startsWith('/callback?code='))).toHaveLength(1);
  });
}
