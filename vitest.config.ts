import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Property tests take a second or so, and many times that on a busy machine.
  test: {
    testTimeout: 60_000,
    include: ['{agent,bench,e2e,electron,policy,renderer,scenarios,scripts}/**/*.test.{ts,tsx}'],
  },
});
