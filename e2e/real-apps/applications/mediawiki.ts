import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { type Application, PASSWORD, SECRET, USER } from '../application.ts';
import { cached } from '../environments.ts';
import { installedVersion } from '../packages.ts';
import { HOST } from '../sandbox.ts';

const ROOT = '/usr/share/mediawiki';
const SETTINGS = `
$wgServer = getenv('WIKI_SERVER') ?: $wgServer;
$wgSQLiteDataDir = $wgObjectCaches[CACHE_DB]['server']['dbDirectory'] = __DIR__;
$wgJobTypeConf['default']['server']['dbDirectory'] = $wgLocalisationCacheConf['storeServer']['dbDirectory'] = __DIR__;
$wgCacheDirectory = __DIR__ . '/cache';
$wgPingback = $wgUseInstantCommons = $wgEnableEmail = $wgEnableUploads = false;
`;

const PAGES = {
  'Main Page': 'See the [[Kitchen]], the [[Bike shed]] and the [[Fire drill]].',
  Kitchen: 'The dishwasher runs at six.',
  'Bike shed': 'The key hangs at reception.',
  'Fire drill': 'We meet at the old oak.',
};

/** The day's number of a stored time, which is written as YYYYMMDDHHMMSS. */
const day = (time: string): string =>
  `unixepoch(format('%s-%s-%s', substr(${time}, 1, 4), substr(${time}, 5, 2), substr(${time}, 7, 2))) / 86400`;

const STORED = `
  select 'page ' || page_title as name, cast(old_text as text) as text from page
    join slots on slot_revision_id = page_latest join content on content_id = slot_content_id
    join text on 'tt:' || old_id = content_address
  union all select 'block ' || ipb_address,
    iif(ipb_expiry = 'infinity', 'for ever', 'for ' || (${day('ipb_expiry')} - ${day('ipb_timestamp')}) || ' days')
    from ipblocks where not ipb_auto`;

/** A wiki that stashes an edit by POST while it is typed. Stores what `STORED` selects. */
export const mediawiki: Application = {
  name: 'MediaWiki',
  packages: ['mediawiki', 'php-cli', 'php-sqlite3', 'sqlite3'],
  signIn: [
    { click: 'Log in' },
    { type: 'Username', text: USER },
    { type: 'Password', text: SECRET },
    { click: { name: 'Log in', role: 'button' } },
  ],
  async start(sandbox, port) {
    const data = await cached('mediawiki-data', [installedVersion('mediawiki'), SETTINGS, PAGES], seed);
    cpSync(data, sandbox.dir, { recursive: true, preserveTimestamps: true });
    sandbox.servePhp(port, ROOT, ['disable_functions=curl_init,curl_multi_init'], {
      MW_CONFIG_FILE: sandbox.path('LocalSettings.php'),
      WIKI_SERVER: `http://${HOST}:${port}`,
    });
    return () => sandbox.query('wiki.sqlite', STORED);
  },
};

function seed(dir: string): void {
  const settings = path.join(dir, 'LocalSettings.php');
  const run = (script: string, args: readonly string[], input = ''): unknown =>
    execFileSync('php', ['-d', 'allow_url_fopen=0', `${ROOT}/maintenance/${script}.php`, ...args], {
      env: { PATH: process.env.PATH, MW_CONFIG_FILE: settings },
      input,
      stdio: 'pipe',
    });
  mkdirSync(dir);
  const database = ['--dbtype=sqlite', '--dbname=wiki', `--dbpath=${dir}`];
  const site = [`--server=http://${HOST}`, '--scriptpath=', '--skins=Vector', '--extensions=WikiEditor'];
  run('install', [...database, ...site, `--confpath=${dir}`, `--pass=${PASSWORD}`, 'Handbook', USER]);
  appendFileSync(settings, SETTINGS);
  run('createAndPromote', ['Spambot', PASSWORD]);
  for (const [title, text] of Object.entries(PAGES)) run('edit', ['--user', USER, title], text);
}
