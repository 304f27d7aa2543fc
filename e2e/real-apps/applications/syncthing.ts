import type { Application } from '../application.ts';
import { freePort, HOST } from '../sandbox.ts';

const FOLDERS = { photos: 'Holiday photos', scans: 'Old scans' };

/** A single-page app with no sign-in. Stores `folder ID`, `device` and `options`, as parts of its configuration. */
export const syncthing: Application = {
  name: 'Syncthing',
  packages: ['syncthing'],
  signIn: [],
  async start(sandbox, port) {
    const folders = Object.entries(FOLDERS).map(
      ([id, label]) => `<folder id="${id}" label="${label}" path="${sandbox.path(id)}" rescanIntervalS="3600"/>`,
    );
    sandbox.write({
      ...Object.fromEntries(Object.keys(FOLDERS).map((id) => [`${id}/.stfolder/`, ''])),
      // The version is an old one, so that it writes the file out in full as it starts.
      // It knows no other device, and everything that would look for one or call home is off.
      'home/config.xml': `<configuration version="35">
        ${folders.join('\n')}
        <gui enabled="true" tls="false"><address>${HOST}:${port}</address></gui>
        <options>
          <listenAddress>tcp://${HOST}:${await freePort()}</listenAddress>
          <globalAnnounceEnabled>false</globalAnnounceEnabled>
          <localAnnounceEnabled>false</localAnnounceEnabled>
          <relaysEnabled>false</relaysEnabled>
          <natEnabled>false</natEnabled>
          <stunKeepaliveStartS>0</stunKeepaliveStartS>
          <urAccepted>-1</urAccepted>
          <crashReportingEnabled>false</crashReportingEnabled>
          <autoUpgradeIntervalH>0</autoUpgradeIntervalH>
          <releasesURL></releasesURL>
          <startBrowser>false</startBrowser>
        </options>
      </configuration>`,
    });
    sandbox.serve(
      'syncthing',
      ['serve', '--no-browser', '--no-restart', '--no-upgrade', `--home=${sandbox.path('home')}`],
      {
        // Skips a second of measuring hash speeds.
        STHASHING: 'standard',
      },
    );
    return () => {
      const config = sandbox.read('home', /^config\.xml$/)['config.xml'] ?? '';
      const parts = config.matchAll(/^ {4}<(folder id="(\w+)"|device|options).*?^ {4}<\//gms);
      return Object.fromEntries([...parts].map(([text, name, id]) => [id ? `folder ${id}` : name, text]));
    };
  },
};
