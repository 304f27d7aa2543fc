import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import type { Application } from '../application.ts';
import { cached, pythonWith } from '../environments.ts';
import { HOST } from '../sandbox.ts';

const VERSION = '1.6';
const REQUIREMENTS = [`Trac==${VERSION}`, 'setuptools<81'];

const SEED = `
import sys
from trac.env import Environment
from trac.perm import PermissionSystem
from trac.ticket.model import Ticket

env = Environment(sys.argv[1], create=True, options=[('project', 'name', 'Helpdesk')])
PermissionSystem(env).grant_permission('anonymous', 'TRAC_ADMIN')
for summary in ['Printer jams on the second floor', 'VPN drops every hour', 'Replace the lobby screen']:
    ticket = Ticket(env)
    ticket.populate({'summary': summary, 'reporter': 'bob', 'status': 'new', 'priority': 'major'})
    ticket.insert()
`;

const STORED = `
  select 'ticket ' || id as name, status || ' ' || ifnull(resolution, '') || ' ' || priority || ': ' || summary as text from ticket
  union all select 'milestone ' || name, '' from milestone`;

/** A ticket tracker that previews its forms by POST. It has no sign-in. Stores what `STORED` selects. */
export const trac: Application = {
  name: 'Trac',
  version: VERSION,
  packages: ['python3-venv', 'sqlite3'],
  signIn: [],
  async start(sandbox, port) {
    const python = await pythonWith('trac', REQUIREMENTS);
    const data = await cached('trac-data', [REQUIREMENTS, SEED], (dir) =>
      execFileSync(python, ['-c', SEED, dir], { stdio: 'pipe' }),
    );
    cpSync(data, sandbox.path('helpdesk'), { recursive: true });
    sandbox.serve(python, [
      '-m',
      'trac.web.standalone',
      '--single-env',
      `--hostname=${HOST}`,
      `--port=${port}`,
      'helpdesk',
    ]);
    return () => sandbox.query('helpdesk/db/trac.db', STORED);
  },
};
