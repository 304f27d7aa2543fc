import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['{agent,bench,electron,policy,renderer,scenarios,scripts}/**/*.test.{ts,tsx}'] },
});
