// Bundles every `NAME.entry.ts` to `NAME.cjs`: the product into dist/app, tests and benchmarks into dist/dev.
// With names as arguments, builds only those entries ("renderer" is the chrome).
import { copyFileSync, cpSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const SOURCE_FOLDERS = ['agent', 'bench', 'e2e', 'electron', 'scenarios'];
const SHIPPED = /^(agent\/|electron\/|scenarios\/demo\/gallery\.entry\.ts$)/;
/** These load node-llama-cpp, an ES module with top-level await, which `require()` refuses. */
const LOAD_ES_MODULE = ['electron/models/embedded-model.entry.ts', 'bench/mandate/bench-mandate.entry.ts'];
/** No first screen needs these, and together they are a third of the app. Only their named exports may be imported. */
const LAZY_LIBRARIES = [
  'ajv',
  'csv-stringify/sync',
  'diff',
  'entities/decode',
  'graphql/language/index.js',
  'saxes',
  'tldts',
  'yaml',
];

/** @param {string} library */
const libraryName = (library) => `lib-${library.split('/')[0]}`;

/** @param {string} file */
const entryName = (file) => path.basename(file, '.entry.ts');

/**
 * `import source from 'bundled:./file.ts'` gives that file's bundle as text, to run inside a page.
 * @type {import('esbuild').Plugin}
 */
const bundledText = {
  name: 'bundled-text',
  setup(plugin) {
    plugin.onResolve({ filter: /^bundled:/ }, (args) => ({
      path: path.relative(root, path.resolve(args.resolveDir, args.path.slice('bundled:'.length))),
      namespace: 'bundled',
    }));
    plugin.onLoad({ filter: /./, namespace: 'bundled' }, async (args) => {
      const entryPoints = [path.join(root, args.path)];
      const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, write: false, format: 'iife' });
      return { contents: outputFiles[0]?.text, loader: 'text' };
    });
  },
};

/**
 * `import('./NAME.entry.ts')` loads that shipped bundle on first use, which keeps heavy libraries out of start-up.
 * @type {import('esbuild').Plugin}
 */
const lazyEntries = {
  name: 'lazy-entries',
  setup(plugin) {
    plugin.onResolve({ filter: /\.entry\.ts$/ }, (args) =>
      args.kind === 'dynamic-import' ? { path: `../app/${entryName(args.path)}.cjs`, external: true } : undefined,
    );
  },
};

/**
 * All bundles share one copy of each lazy library, which is loaded when one of its exports is first used.
 * @type {import('esbuild').Plugin}
 */
const lazyLibraries = {
  name: 'lazy-libraries',
  setup(plugin) {
    // Other libraries may import a default, so they keep a copy of their own.
    plugin.onResolve({ filter: /^[a-z]/ }, (args) =>
      LAZY_LIBRARIES.includes(args.path) && !args.importer.includes('node_modules')
        ? { path: libraryName(args.path), namespace: 'lazy' }
        : undefined,
    );
    plugin.onResolve({ filter: /./, namespace: 'lazy' }, (args) => ({ path: args.path, external: true }));
    // An import copies a module's own properties at once, and keeps its prototype.
    plugin.onLoad({ filter: /./, namespace: 'lazy' }, (args) => ({
      contents: `let library;
        const get = (_, name) => name === '__esModule' || (library ??= require('../app/${args.path}.cjs'))[name];
        module.exports = Object.create(new Proxy({}, { get }));`,
    }));
  },
};

/**
 * Zod's messages in some fifty languages are half of its size, and every launch would parse them.
 * @type {import('esbuild').Plugin}
 */
const englishZod = {
  name: 'english-zod',
  setup(plugin) {
    plugin.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
  },
};

/** @type {import('esbuild').BuildOptions} */
const FOR_NODE = {
  absWorkingDir: root,
  outExtension: { '.js': '.cjs' },
  bundle: true,
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
};

/**
 * @param {string[]} files
 * @param {string} outdir
 * @param {boolean} [keepImports] leaves `import()` as it is, where it otherwise becomes `require()`
 */
function buildEntries(files, outdir, keepImports = false) {
  return build({
    ...FOR_NODE,
    entryPoints: files.map((file) => ({ in: file, out: entryName(file) })),
    outdir,
    supported: { 'dynamic-import': keepImports },
    external: ['electron', 'playwright-core', 'node-llama-cpp', '@playwright/test'],
    // Its UMD build hides its own requires from the bundler.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    plugins: [bundledText, lazyEntries, englishZod, lazyLibraries],
  });
}

function buildLibraries() {
  return build({
    ...FOR_NODE,
    entryPoints: LAZY_LIBRARIES.map((library) => ({ in: library, out: libraryName(library) })),
    outdir: 'dist/app',
  });
}

async function buildRenderer() {
  await build({
    absWorkingDir: root,
    entryPoints: { renderer: 'renderer/main.tsx' },
    outdir: 'dist/app',
    bundle: true,
    minify: true,
    target: 'chrome130',
    loader: { '.svg': 'dataurl', '.woff2': 'file' },
    assetNames: '[name]',
    logLevel: 'warning',
  });
  copyFileSync(path.join(root, 'renderer/index.html'), path.join(root, 'dist/app/index.html'));
}

async function buildPdfViewer() {
  await build({
    absWorkingDir: root,
    entryPoints: ['electron/pdf/viewer.ts'],
    outdir: 'dist/app/pdf/viewer',
    bundle: true,
    minify: true,
    target: 'chrome130',
    loader: { '.css': 'text' },
    // PDF.js reads it under Node only.
    define: { 'import.meta.url': '""' },
    logLevel: 'warning',
  });
  for (const data of ['cmaps', 'standard_fonts', 'wasm']) {
    cpSync(path.join(root, 'node_modules/pdfjs-dist', data), path.join(root, 'dist/app/pdf', data), {
      recursive: true,
    });
  }
}

/** The pages that the demo gallery serves, and the list of its demos. */
async function copyGallery() {
  const gallery = path.join(root, 'dist/app/gallery');
  rmSync(gallery, { recursive: true, force: true });
  cpSync(path.join(root, 'scenarios/suite/paper'), gallery, { recursive: true });
  const demos = await createRequire(import.meta.url)(`${gallery}.cjs`).gallery.list();
  writeFileSync(path.join(root, 'dist/app/demos.json'), JSON.stringify(demos));
}

const only = process.argv.slice(2);
/** @param {string} name */
const wanted = (name) => only.length === 0 || only.includes(name);
const entries = SOURCE_FOLDERS.filter((folder) => existsSync(path.join(root, folder)))
  .flatMap((folder) =>
    readdirSync(path.join(root, folder), { recursive: true, encoding: 'utf8' }).map(
      (file) => `${folder}/${file.replaceAll(path.sep, '/')}`,
    ),
  )
  .filter((file) => file.endsWith('.entry.ts') && wanted(entryName(file)));

/** @param {string} file */
const folderOf = (file) => (SHIPPED.test(file) ? 'dist/app' : 'dist/dev');

await Promise.all([
  ...['dist/app', 'dist/dev'].map((folder) =>
    buildEntries(
      entries.filter((file) => folderOf(file) === folder && !LOAD_ES_MODULE.includes(file)),
      folder,
    ),
  ),
  ...entries.filter((file) => LOAD_ES_MODULE.includes(file)).map((file) => buildEntries([file], folderOf(file), true)),
  buildLibraries(),
  wanted('renderer') && buildRenderer(),
  wanted('pdf-viewer') && buildPdfViewer(),
]);
if (entries.some((file) => entryName(file) === 'gallery')) await copyGallery();
