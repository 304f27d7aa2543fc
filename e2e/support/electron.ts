import { _electron, type ElectronApplication } from '@playwright/test';

/**
 * Runs in the main process. V8's inspector holds the promise of an evaluation only weakly, so a collection between its
 * settling and the inspector's callback loses the result: "Resulting promise was garbage collected". Holding each
 * settled promise for the rest of its turn closes that gap, and nothing has to be evaluated twice.
 */
function holdSettledPromises(): void {
  const held: Promise<unknown>[] = [];
  process.getBuiltinModule('node:v8').promiseHooks.onSettled((promise) => {
    if (held.push(promise) === 1) setImmediate(() => (held.length = 0));
  });
}

/** Every test starts Electron through this. */
export async function startElectron(options: Parameters<typeof _electron.launch>[0]): Promise<ElectronApplication> {
  const electron = await _electron.launch({
    executablePath: process.env.COUNTERSIGN_ELECTRON,
    // Playwright would turn it off for everyone.
    chromiumSandbox: process.getuid?.() !== 0,
    ...options,
  });
  await electron.evaluate(holdSettledPromises);
  return electron;
}
