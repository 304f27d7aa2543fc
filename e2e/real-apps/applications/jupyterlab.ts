import { type Application, PASSWORD, SECRET } from '../application.ts';
import { pythonWith } from '../environments.ts';
import { HOST } from '../sandbox.ts';

const VERSION = '4.7.0';

/** A single-page app that runs code over a socket, in binary messages. Stores each file of its folder. */
export const jupyterlab: Application = {
  name: 'JupyterLab',
  version: VERSION,
  packages: ['python3-venv'],
  signIn: [{ type: { prefix: 'Password or token' }, text: SECRET }, { click: 'Log in' }],
  async start(sandbox, port) {
    const python = await pythonWith('jupyterlab', [`jupyterlab==${VERSION}`]);
    sandbox.write({
      'work/notes.txt': 'Meeting on Tuesday.\nThe room is B214.\n',
      'work/old.txt': 'scratch\n',
      'work/thesis.md': 'Chapter one\n',
      'work/sales.csv': 'item,total\nmug,12\ntea,8\n',
      '.jupyter/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings': JSON.stringify({
        fetchNews: 'false',
        checkForUpdates: false,
      }),
      '.jupyter/jupyter_server_config.json': JSON.stringify({
        ServerApp: { ip: HOST, port, port_retries: 0, allow_root: true, root_dir: sandbox.path('work') },
        IdentityProvider: { token: PASSWORD },
        FileContentsManager: { delete_to_trash: false },
      }),
    });
    sandbox.serve(python, [
      '-m',
      'jupyterlab',
      '--no-browser',
      '--LabApp.news_url=',
      '--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate',
      '--LabApp.extension_manager=readonly',
    ]);
    return () => sandbox.read('work', /^[^./][^/]*$/);
  },
};
