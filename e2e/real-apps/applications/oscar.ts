import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { type Application, PASSWORD, SECRET, USER } from '../application.ts';
import { cached, pythonWith } from '../environments.ts';
import { HOST, Sandbox } from '../sandbox.ts';
import { PROJECT } from './oscar-project.ts';

const VERSION = '4.2.1';
const REQUIREMENTS = [`django-oscar[sorl-thumbnail]==${VERSION}`, 'django~=5.2.0', 'whoosh==2.7.4', 'pycountry'];

const STORED = `
  select 'order ' || number as name, status || ' $' || printf('%.2f', total_incl_tax) || ' to ' || ifnull(a.line1, 'nobody') || ': '
    || ifnull((select group_concat(quantity || ' ' || title, ', ') from order_line where order_id = o.id), '') as text
    from order_order o left join order_shippingaddress a on a.id = o.shipping_address_id
  union all select 'address ' || id, line1 || ', ' || line4 || ', ' || postcode from address_useraddress
  union all select 'price of ' || title, printf('%.2f', price) from partner_stockrecord s
    join catalogue_product p on p.id = s.product_id
  union all select 'user ' || username, 'staff=' || is_staff || ' superuser=' || is_superuser from auth_user
  union all select 'basket', group_concat(quantity || ' ' || title, ', ') from basket_line l
    join basket_basket b on b.id = l.basket_id join catalogue_product p on p.id = l.product_id
    where b.status = 'Open' group by b.id`;

/** A shop with its stock checkout, its dashboard and Django's admin. Stores what `STORED` selects. */
export const oscar: Application = {
  name: 'Oscar',
  version: VERSION,
  packages: ['python3-venv', 'sqlite3'],
  signIn: [
    { navigate: '/accounts/login/' },
    { type: { prefix: 'Email address' }, text: `${USER}@example.test` },
    { type: { prefix: 'Password' }, text: SECRET },
    { click: { name: 'Log In', role: 'button' } },
  ],
  async start(sandbox, port) {
    const python = await pythonWith('oscar', REQUIREMENTS);
    const shop = await cached('oscar-data', [REQUIREMENTS, PROJECT, PASSWORD], (dir) => seed(python, dir));
    cpSync(shop, sandbox.dir, { recursive: true });
    const server = ['runserver', '--settings=settings', '--noreload', '--skip-checks', `${HOST}:${port}`];
    sandbox.serve(python, ['-m', 'django', ...server]);
    return () => sandbox.query('shop.db', STORED);
  },
};

async function seed(python: string, dir: string): Promise<void> {
  const sandbox = new Sandbox();
  try {
    sandbox.write(PROJECT);
    const env = { DJANGO_SETTINGS_MODULE: 'settings', LC_ALL: 'C.UTF-8' };
    execFileSync(python, ['seed.py', PASSWORD], { cwd: sandbox.dir, env, stdio: 'pipe' });
    cpSync(sandbox.dir, dir, { recursive: true });
  } finally {
    await sandbox.close();
  }
}
