import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  // Windows on one display would take the keyboard from each other.
  workers: 1,
  // Electron's inspector now and then loses a call ("promise was garbage collected"). A second try is reported.
  retries: 1,
  timeout: 45_000,
  expect: { timeout: 10_000 },
  forbidOnly: true,
  reporter: 'list',
});
