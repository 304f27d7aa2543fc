import { defineConfig } from '@playwright/test';
import shared from '../../playwright.config.ts';

// Building and installing take minutes, so these run apart from `npm test`.
export default defineConfig({
  ...shared,
  testDir: '.',
  projects: [{ testMatch: '*.check.ts' }],
  workers: 1,
  globalSetup: undefined,
  timeout: 900_000,
});
