import { type Application, PASSWORD, SECRET, USER } from '../application.ts';
import { HOST } from '../sandbox.ts';

const SIGN_IN = [{ type: 'Username', text: USER }, { type: 'Password', text: SECRET }, { click: 'Next' }];
const CALENDARS = { choir: 'Choir rehearsals', football: 'Football fixtures' };

/** A calendar server whose single-page app speaks WebDAV. Stores each calendar's properties under its title. */
export const radicale: Application = {
  name: 'Radicale',
  packages: ['radicale'],
  signIn: [...SIGN_IN, { waitFor: 'Create new', again: [{ navigate: '/' }, ...SIGN_IN] }],
  async start(sandbox, port) {
    const calendars = Object.entries(CALENDARS).map(([id, title]) => [
      `data/collection-root/${USER}/${id}/.Radicale.props`,
      JSON.stringify({ tag: 'VCALENDAR', 'D:displayname': title, 'C:supported-calendar-component-set': 'VEVENT' }),
    ]);
    sandbox.write({
      ...Object.fromEntries(calendars),
      users: `${USER}:${PASSWORD}\n`,
      config: [
        `[server]\nhosts = ${HOST}:${port}`,
        `[auth]\ntype = htpasswd\nhtpasswd_filename = ${sandbox.path('users')}\nhtpasswd_encryption = plain`,
        `[storage]\nfilesystem_folder = ${sandbox.path('data')}\n`,
      ].join('\n'),
    });
    sandbox.serve('/usr/bin/radicale', ['--config', sandbox.path('config')]);
    return () =>
      Object.fromEntries(
        Object.values(sandbox.read('data', /\.Radicale\.props$/)).map((text) => [
          JSON.parse(text)['D:displayname'],
          text,
        ]),
      );
  },
};
