// electron-builder's deb target downloads fpm from GitHub. Debian's own dpkg-deb needs nothing from the network.
import { chmod, cp, mkdir, mkdtemp, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { root, step } from './process.mjs';

/**
 * @typedef {object} Settings the parts of electron-builder.yml that describe the package
 * @property {string} productName
 * @property {{ executableName: string; icon: string; category: string; maintainer: string; synopsis: string }} linux
 * @property {{ depends: string[] }} deb
 */

/**
 * @param {Record<string, string>} fields
 * @param {string} separator
 */
const lines = (fields, separator) =>
  Object.entries(fields)
    .map((field) => `${field.join(separator)}\n`)
    .join('');

/**
 * @param {string} appFolder
 * @param {Settings} settings
 * @returns {Promise<string>} the package's path
 */
export async function buildDeb(appFolder, { productName, linux, deb }) {
  const { version, description } = JSON.parse(await readFile(path.join(root, 'package.json'), 'utf8'));
  const name = linux.executableName;
  const architecture = process.arch === 'x64' ? 'amd64' : process.arch;
  const installed = `/opt/${productName}`;
  const output = path.join(path.dirname(appFolder), `${name}-${version}-linux-${architecture}.deb`);
  const tree = await mkdtemp(path.join(tmpdir(), 'countersign-deb-'));
  /** @param {string} file */
  const place = async (file) => {
    await mkdir(path.dirname(path.join(tree, file)), { recursive: true });
    return path.join(tree, file);
  };

  try {
    await chmod(tree, 0o755);
    await cp(appFolder, await place(installed), { recursive: true });
    // Where user namespaces are restricted, as on Ubuntu, Chromium's sandbox needs this helper to be setuid.
    await chmod(path.join(tree, installed, 'chrome-sandbox'), 0o4755);
    await symlink(`${installed}/${name}`, await place(`usr/bin/${name}`));
    for (const icon of await readdir(path.join(root, linux.icon))) {
      const size = path.parse(icon).name;
      await cp(path.join(root, linux.icon, icon), await place(`usr/share/icons/hicolor/${size}/apps/${name}.png`));
    }
    const launcher = {
      Type: 'Application',
      Name: productName,
      Comment: linux.synopsis,
      Exec: name,
      Icon: name,
      Categories: `${linux.category};`,
      StartupWMClass: productName,
    };
    await writeFile(await place(`usr/share/applications/${name}.desktop`), `[Desktop Entry]\n${lines(launcher, '=')}`);
    const control = {
      Package: name,
      Version: version,
      Architecture: architecture,
      Section: 'web',
      Priority: 'optional',
      Maintainer: linux.maintainer,
      Depends: deb.depends.join(', '),
      Description: `${linux.synopsis}\n ${description}`,
    };
    await writeFile(await place('DEBIAN/control'), lines(control, ': '));
    await step('run dpkg-deb', 'dpkg-deb', ['--root-owner-group', '-Zzstd', '--build', tree, output]);
    return output;
  } finally {
    await rm(tree, { recursive: true, force: true });
  }
}
