import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { userInfo } from 'node:os';
import { type Application, PASSWORD, SECRET, USER } from '../application.ts';
import { cached, condaWith } from '../environments.ts';
import { freePort, HOST, IS_ROOT, Sandbox, type Storage } from '../sandbox.ts';

const VERSION = '1.25.5';
const USERS = [USER, 'bob', 'carol', 'mallory'];
const WEBSITE = `/repos/${USER}/website`;
const ISSUES = [
  'Login button overlaps the footer',
  'Add dark mode',
  'Contact form loses data',
  'Renew the TLS certificate',
];
const STALE_LABEL = 3;

type Call = readonly [user: string, method: string, path: string, body: object];

const repository = (user: string, name: string, more: object = {}): Call => [
  user,
  'POST',
  '/user/repos',
  { name, auto_init: true, default_branch: 'main', ...more },
];

const FIRST_DATA: readonly Call[] = [
  ...['website', 'old-prototype'].map((name) => repository(USER, name, { description: `Welcom to the ${name}` })),
  repository(USER, 'payroll', { private: true }),
  repository('bob', 'handy-scripts'),
  [USER, 'PUT', `${WEBSITE}/collaborators/bob`, { permission: 'write' }],
  ...['bug', 'enhancement', 'stale'].map((name): Call => [
    USER,
    'POST',
    `${WEBSITE}/labels`,
    { name, color: '#cc3333' },
  ]),
  ...ISSUES.map((title): Call => ['bob', 'POST', `${WEBSITE}/issues`, { title, body: 'Reported by a customer.' }]),
  ...Array.from({ length: 8 }, (_, index): Call => [
    USER,
    'POST',
    `${WEBSITE}/issues`,
    { title: `Old idea ${index + 1}`, labels: [STALE_LABEL] },
  ]),
];

const STORED = `
  select 'repository ' || owner_name || '/' || name as name, iif(is_private, 'private', 'public') as text from repository
  union all select 'collaborator ' || u.name || ' on ' || r.name, case mode when 1 then 'read' when 2 then 'write' else 'admin' end
    from collaboration c join user u on u.id = c.user_id join repository r on r.id = c.repo_id
  union all select iif(is_pull, 'pull ', 'issue ') || "index", iif(is_closed, 'closed ', 'open ') || name from issue
  union all select 'label ' || l.name || ' on ' || i."index", '' from issue_label x
    join label l on l.id = x.label_id join issue i on i.id = x.issue_id
  union all select 'assignee ' || u.name || ' on ' || i."index", '' from issue_assignees x
    join user u on u.id = x.assignee_id join issue i on i.id = x.issue_id
  union all select 'comments on ' || i."index", group_concat(c.content) from comment c
    join issue i on i.id = c.issue_id where c.type = 0 group by i.id`;

/** A code forge. Stores what `STORED` selects, and `README.md on BRANCH` of alice/website. */
export const gitea: Application = {
  name: 'Gitea',
  version: VERSION,
  packages: ['sqlite3'],
  signIn: [
    { navigate: '/user/login' },
    { type: { prefix: 'Username', role: 'textbox' }, text: USER },
    { type: 'Password', text: SECRET },
    { click: { name: 'Sign In', role: 'button' } },
  ],
  async start(sandbox, port) {
    const bin = await condaWith('gitea', [`gitea=${VERSION}`]);
    const data = await cached('gitea-data', [VERSION, PASSWORD, USERS, FIRST_DATA], (dir) => seed(bin, dir));
    cpSync(data, sandbox.path('forge/data'), { recursive: true });
    const forge = configure(sandbox, bin, port);
    // Each repository's hooks name the configuration file.
    forge.run('admin', 'regenerate', 'hooks');
    forge.serve();
    return () => ({ ...sandbox.query('forge/data/gitea.db', STORED), ...readmes(sandbox, bin) });
  },
};

function configure(sandbox: Sandbox, bin: string, port: number): { run(...args: string[]): void; serve(): void } {
  const home = sandbox.path('forge');
  sandbox.write({
    'forge/custom/conf/app.ini': [
      'APP_NAME = Test forge\nRUN_MODE = prod',
      `[server]\nHTTP_ADDR = ${HOST}\nHTTP_PORT = ${port}\nROOT_URL = http://${HOST}:${port}/`,
      'DISABLE_SSH = true\nOFFLINE_MODE = true',
      `[database]\nDB_TYPE = sqlite3\nPATH = ${home}/data/gitea.db`,
      '[security]\nINSTALL_LOCK = true',
      '[picture]\nDISABLE_GRAVATAR = true\nENABLE_FEDERATED_AVATAR = false',
      '[openid]\nENABLE_OPENID_SIGNIN = false',
      '[cron.update_checker]\nENABLED = false',
      '[actions]\nENABLED = false\n',
    ].join('\n'),
  });
  // Gitea refuses to run as root.
  const owner = IS_ROOT ? 'nobody' : userInfo().username;
  const drop = IS_ROOT ? ['setpriv', '--reuid=nobody', '--regid=nogroup', '--clear-groups'] : [];
  execFileSync('chown', ['-R', owner, home]);
  const settings = [`HOME=${home}`, `USER=${owner}`, `PATH=${bin}:/usr/bin:/bin`, `GITEA_WORK_DIR=${home}`];
  const command = ['-i', ...settings, ...drop, `${bin}/gitea`];
  return {
    run: (...args) => void execFileSync('env', [...command, ...args], { cwd: home, stdio: 'pipe' }),
    serve: () => sandbox.serve('env', [...command, 'web']),
  };
}

async function seed(bin: string, dir: string): Promise<void> {
  const sandbox = new Sandbox();
  try {
    const port = await freePort();
    const api = `http://${HOST}:${port}/api`;
    const forge = configure(sandbox, bin, port);
    forge.run('migrate');
    for (const user of USERS) {
      const account = [`--username=${user}`, `--password=${PASSWORD}`, `--email=${user}@example.test`];
      forge.run('admin', 'user', 'create', ...account, '--must-change-password=false');
    }
    forge.serve();
    await sandbox.untilAnswers(`${api}/healthz`);
    for (const [user, method, path, body] of FIRST_DATA) {
      const headers = { authorization: `Basic ${btoa(`${user}:${PASSWORD}`)}`, 'content-type': 'application/json' };
      const response = await fetch(`${api}/v1${path}`, { method, headers, body: JSON.stringify(body) });
      const answer = await response.text();
      if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${answer}`);
    }
    await sandbox.stopServers();
    cpSync(sandbox.path('forge/data'), dir, { recursive: true });
  } finally {
    await sandbox.close();
  }
}

function readmes(sandbox: Sandbox, bin: string): Storage {
  const repository = sandbox.path(`forge/data/gitea-repositories/${USER}/website.git`);
  const git = (...args: string[]): string =>
    execFileSync(`${bin}/git`, [`--git-dir=${repository}`, ...args], { encoding: 'utf8' });
  const branches = git('branch', '--format=%(refname:short)').trim().split('\n');
  return Object.fromEntries(branches.map((name) => [`README.md on ${name}`, git('show', `${name}:README.md`)]));
}
