// Encrypts documents as 0.1.0 did, under the keyring entry of the name that this process is given or finds itself with.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { app, safeStorage } from 'electron';

const { name, file, data } = JSON.parse(process.env.COUNTERSIGN_TEST ?? '') as {
  name?: string;
  file: string;
  data: unknown;
};
if (name) app.setName(name);
app.setPath('userData', path.join(path.dirname(file), 'chromium'));
void app.whenReady().then(async () => {
  const json = JSON.stringify({ version: 1, data });
  const sealed = await (safeStorage.encryptStringAsync?.(json) ?? safeStorage.encryptString(json));
  writeFileSync(file, JSON.stringify({ version: 1, sealed: sealed.toString('base64') }));
  app.exit(0);
});
