// The fallback runtime has no default app. This one runs the script or package that the command line names.
const { existsSync } = require('node:fs');
const path = require('node:path');
const { app } = require('electron');

const target = path.resolve(process.argv.slice(1).find((argument) => !argument.startsWith('-')) ?? '.');
const manifest = path.join(target, 'package.json');
if (existsSync(manifest)) {
  const { productName, name } = require(manifest);
  app.setName(productName ?? name);
}
Object.defineProperty(process, 'defaultApp', { value: true, enumerable: true });
require(target);
