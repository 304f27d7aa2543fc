import { defineConfig } from '@playwright/test';
import shared from '../../playwright.config.ts';

// Building and installing take minutes, so these run apart from `npm test`.
export default defineConfig(shared, { testDir: '.', testMatch: '*.check.ts', timeout: 900_000 });
