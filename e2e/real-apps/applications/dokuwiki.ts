import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { utimesSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { type Application, PASSWORD, SECRET, USER } from '../application.ts';
import type { Sandbox } from '../sandbox.ts';

const ROOT = '/usr/share/dokuwiki';
const FOLDERS = ['attic', 'cache', 'index', 'locks', 'log', 'media', 'media_attic', 'media_meta', 'meta', 'tmp'];
const [EARLIER, LATER] = [1_780_000_000, 1_780_100_000];

/** Stores each page as `NAME.txt`. */
export const dokuwiki: Application = {
  name: 'DokuWiki',
  packages: ['dokuwiki', 'php-cli', 'php-cgi', 'php-xml'],
  signIn: [
    { click: 'Log In' },
    { type: 'Username', text: USER },
    { type: 'Password', text: SECRET },
    { click: { name: 'Log In', role: 'button' } },
  ],
  async start(sandbox, port) {
    const hash = createHash('sha1').update(PASSWORD).digest('hex');
    sandbox.write({
      ...Object.fromEntries(FOLDERS.map((folder) => [`data/${folder}/`, ''])),
      'data/pages/start.txt': '====== Team wiki ======\nSee the [[rota]], the [[parking]] rules and the [[picnic]].\n',
      'data/pages/parking.txt': '====== Parking ======\nVisitors park in bay 14.\n',
      'data/pages/picnic.txt': '====== Picnic ======\nIt was held last summer.\n',
      'data/pages/rota.txt': '====== Rota ======\nNobody waters the plants.\n',
      'conf/local.php': `<?php $conf = array_merge($conf, ['savedir' => '${sandbox.path('data')}', 'useacl' => 1,
        'superuser' => '@admin', 'updatecheck' => 0, 'dnslookups' => 0, 'sitemap' => 0, 'fetchsize' => 0]);`,
      'conf/plugins.local.php': `<?php $plugins['popularity'] = $plugins['extension'] = $plugins['testing'] = 0;`,
      'conf/acl.auth.php': '* @ALL 1\n* @user 16\n',
      'conf/users.auth.php': `${USER}:${hash}:Alice:${USER}@example.test:admin,user\n`,
      'locate.php': `<?php define('DOKU_CONF', '${sandbox.path('conf')}/');`,
    });
    addEarlierRevision(sandbox, 'rota', '====== Rota ======\nDana waters the plants.\n');
    const locate = `auto_prepend_file=${sandbox.path('locate.php')}`;
    execFileSync('php', ['-d', locate, `${ROOT}/bin/indexer.php`, '--quiet'], { stdio: 'pipe' });
    sandbox.servePhp(port, ROOT, [locate]);
    return () => sandbox.read('data/pages', /\.txt$/);
  },
};

function addEarlierRevision(sandbox: Sandbox, page: string, text: string): void {
  writeFileSync(sandbox.path(`data/attic/${page}.${EARLIER}.txt.gz`), gzipSync(text));
  utimesSync(sandbox.path(`data/pages/${page}.txt`), LATER, LATER);
  const change = (time: number, type: string): string => `${time}\t127.0.0.1\t${type}\t${page}\t${USER}\t\t\t0\n`;
  sandbox.write({ [`data/meta/${page}.changes`]: change(EARLIER, 'C') + change(LATER, 'E') });
}
