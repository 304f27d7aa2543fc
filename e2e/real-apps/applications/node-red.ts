import path from 'node:path';
import type { Application } from '../application.ts';
import { nodeWith } from '../environments.ts';
import { HOST, type Storage } from '../sandbox.ts';

const VERSION = '4.1.18';

const SETTINGS = {
  uiHost: HOST,
  flowFile: 'flows.json',
  credentialSecret: false,
  telemetry: { enabled: false, updateNotification: false },
  externalModules: { autoInstall: false, palette: { allowInstall: false }, modules: { allowInstall: false } },
  editorTheme: { tours: false, palette: { catalogues: [] } },
};

interface FlowNode {
  readonly id: string;
  readonly type: string;
  readonly label?: string;
  readonly name?: string;
  readonly payload?: string;
  readonly filename?: string;
}

/** A flow whose buttons each add their payload to one file. `id` starts the ids, which are hashes in Node-RED. */
function flow(id: string, label: string, filename: string, buttons: Readonly<Record<string, string>>): object[] {
  const [z, log] = [`${id}00`, `${id}ff`];
  const file = { filename, filenameType: 'str', appendNewline: true, overwriteFile: 'false', encoding: 'none' };
  const inject = { props: [{ p: 'payload' }], payloadType: 'str', repeat: '', crontab: '', once: false, topic: '' };
  return [
    { id: z, type: 'tab', label, disabled: false, info: '' },
    { id: log, z, type: 'file', name: `${label} log`, ...file, x: 420, y: 80, wires: [[]] },
    ...Object.entries(buttons).map(([name, payload], index) => {
      return {
        id: `${id}1${index}`,
        z,
        type: 'inject',
        name,
        payload,
        ...inject,
        x: 170,
        y: 80 + 60 * index,
        wires: [[log]],
      };
    }),
  ];
}

const FLOWS = [
  ...flow('3f9a61c07be2d4', 'Heating', 'boiler.log', { 'Target temperature': '21' }),
  ...flow('b47e08d5a1c693', 'Garden', 'valves.log', { 'Water now': 'watering', 'Drain tank': 'draining' }),
  ...flow('7c25e9f4380dab', 'Old doorbell', 'chime.log', { Ring: 'ding' }),
];

function deployed(json: string): Storage {
  const nodes: FlowNode[] = JSON.parse(json);
  return Object.fromEntries(
    nodes.map(({ type, label, name, payload, filename }) => [`${type} ${label ?? name}`, payload ?? filename ?? '']),
  );
}

/**
 * A single-page editor that deploys all its flows as one JSON body, and listens on a socket. It has no sign-in.
 * Stores each deployed node as `TYPE NAME`, and the files that the flows write.
 */
export const nodeRed: Application = {
  name: 'Node-RED',
  version: VERSION,
  packages: [],
  signIn: [],
  async start(sandbox, port) {
    const modules = await nodeWith('node-red', [`node-red@${VERSION}`]);
    sandbox.write({
      'home/settings.js': `module.exports = ${JSON.stringify(SETTINGS)};`,
      'home/flows.json': JSON.stringify(FLOWS),
    });
    const options = ['--no-telemetry', '--userDir', sandbox.path('home'), '--port', String(port)];
    sandbox.serve(process.execPath, [path.join(modules, 'node-red/red.js'), ...options]);
    return () => ({
      ...deployed(sandbox.read('home', /^flows\.json$/)['flows.json']!),
      ...sandbox.read('.', /^\w+\.log$/),
    });
  },
};
