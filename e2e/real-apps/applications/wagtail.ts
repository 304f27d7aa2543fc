import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { type Application, PASSWORD, SECRET, USER } from '../application.ts';
import { cached, pythonWith } from '../environments.ts';
import { HOST } from '../sandbox.ts';

const VERSION = '8.0.1';
const REQUIREMENTS = [`wagtail==${VERSION}`];
const SETTINGS = '\nWAGTAIL_ENABLE_UPDATE_CHECK = False\nWAGTAIL_GRAVATAR_PROVIDER_URL = None\n';

const SEED = `
from django.contrib.auth.models import User
from home.models import HomePage

User.objects.create_superuser('${USER}', '${USER}@example.test', '${PASSWORD}')
home = HomePage.objects.get()
for title in ['Opening hours', 'Summer sale', 'Contact']:
    home.add_child(instance=HomePage(title=title)).save_revision().publish()
`;

const STORED = `select 'page ' || slug as name, iif(live, 'live: ', 'draft: ') || title as text from wagtailcore_page`;

/** A content manager, as its own project template sets it up. Stores what `STORED` selects. */
export const wagtail: Application = {
  name: 'Wagtail',
  version: VERSION,
  packages: ['python3-venv', 'sqlite3'],
  signIn: [
    { navigate: '/admin/' },
    { type: { prefix: 'Username', role: 'textbox' }, text: USER },
    { type: { prefix: 'Password', role: 'textbox' }, text: SECRET },
    { click: { name: 'Sign in', role: 'button' } },
  ],
  async start(sandbox, port) {
    const python = await pythonWith('wagtail', REQUIREMENTS);
    const site = await cached('wagtail-data', [REQUIREMENTS, SETTINGS, SEED], (dir) => {
      const run = (...args: string[]): unknown => execFileSync(python, args, { cwd: dir, stdio: 'pipe' });
      mkdirSync(dir);
      run('-m', 'wagtail.bin.wagtail', 'start', 'bakery', '.');
      appendFileSync(path.join(dir, 'bakery/settings/base.py'), SETTINGS);
      run('manage.py', 'migrate');
      run('manage.py', 'shell', '-c', SEED);
    });
    cpSync(site, sandbox.dir, { recursive: true });
    sandbox.serve(python, ['manage.py', 'runserver', '--noreload', '--skip-checks', `${HOST}:${port}`]);
    return () => sandbox.query('db.sqlite3', STORED);
  },
};
