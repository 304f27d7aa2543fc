import { availableParallelism } from 'node:os';
import { defineConfig } from '@playwright/test';
import { enterOwnDisplay } from './e2e/support/displays.ts';
import { hasXvfb } from './scripts/system.mjs';

/** These take a minute or more. Started last, they would keep the run waiting. */
const LONG = ['patience.spec.ts', 'scenarios.spec.ts', 'self-test.spec.ts'];

enterOwnDisplay();

export default defineConfig({
  testDir: 'e2e',
  projects: [
    { name: 'long', testMatch: LONG },
    { name: 'short', testMatch: '*.spec.ts', testIgnore: LONG },
  ],
  // Windows on one display would take the keyboard from each other. Tests mostly wait, so there is a worker to spare.
  workers: hasXvfb() ? Math.min(availableParallelism() + 1, 6) : 1,
  globalSetup: ['./e2e/support/displays.ts', './e2e/support/first-self-test.ts'],
  // A race in the gate shows as a test that fails now and then, so none is tried again.
  retries: 0,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  reporter: 'list',
});
