import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['{agent,bench,e2e,electron,policy,renderer,scenarios,scripts}/**/*.test.{ts,tsx}'] },
});
